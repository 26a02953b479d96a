package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * Where each element lies in a document that has parsed. The JDK's parsers give no reliable
 * offsets, and its writers respell what they copy.
 */
public final class XmlSource {
  private static final String QUOTED = "\"[^\"]*+\"|'[^']*+'";
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>"
              + ("|<!(?:[^\"'>\\[]++|" + QUOTED + ")*+[>\\[]")
              + ("|<(/)?([^\\s/>]++)(?:[^\"'>]++|" + QUOTED + ")*+>"));
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([^\\s=]++)\\s*+=\\s*+(" + QUOTED + ")");

  /** The start tag runs from {@code start} to {@code inside}, the end tag from {@code close}. */
  public record Span(String name, int start, int inside, int close, int end) {}

  private final Xml xml;
  private final String text;
  private final List<Span> spans = new ArrayList<>();

  /** Parses a document that is to be edited. */
  public static XmlSource read(byte[] bytes, String file) throws IOException {
    Xml xml = Xml.parse(bytes, file);
    var source = new XmlSource(xml, Splices.decode(bytes, xml.charset(), file, true));
    if (!xml.charset().canEncode()) {
      throw new InputException(
          Kind.UNSUPPORTED, file, xml.charset() + " cannot be written; use UTF-8");
    } else if (source.spans.size() != xml.elements()) {
      throw new InputException(
          Kind.UNSUPPORTED, file, "its entities hold elements, so it cannot be edited");
    }
    return source;
  }

  private XmlSource(Xml xml, String text) {
    this.xml = xml;
    this.text = text;
    var open = new ArrayDeque<Integer>();
    for (Matcher tag = MARKUP.matcher(text); tag.find(); ) {
      if (tag.group(1) != null) {
        int number = open.pop();
        Span span = spans.get(number);
        spans.set(number, new Span(span.name, span.start, span.inside, tag.start(), tag.end()));
      } else if (tag.group(2) != null) {
        if (text.charAt(tag.end() - 2) != '/') {
          open.push(spans.size());
        }
        spans.add(new Span(tag.group(2), tag.start(), tag.end(), tag.end(), tag.end()));
      }
    }
  }

  /** The root element. */
  public Element root() {
    return xml.root();
  }

  /** The document's encoding. */
  public Charset charset() {
    return xml.charset();
  }

  /** The document as it is written. */
  public String text() {
    return text;
  }

  /** Where an element lies. */
  public Span span(Element element) {
    return spans.get(element.number());
  }

  /** An element as it is written. */
  public String whole(Element element) {
    return text.substring(span(element).start, span(element).end);
  }

  /** The same without its own tags. */
  public String inside(Element element) {
    return text.substring(span(element).inside, span(element).close);
  }

  /** The prefix of an element's name with its colon, or empty. */
  public String prefix(Element element) {
    return span(element).name.substring(0, span(element).name.indexOf(':') + 1);
  }

  /** The start tag, written as one even if the element was empty. */
  public String startTag(Element element) {
    String tag = text.substring(span(element).start, span(element).inside);
    return tag.endsWith("/>") ? tag.substring(0, tag.length() - 2) + ">" : tag;
  }

  /** The end tag that goes with {@link #startTag}. */
  public String endTag(Element element) {
    return "</" + span(element).name + ">";
  }

  /** The white space before an element. */
  public String indent(Element element) {
    int start = span(element).start;
    while (start > 0 && Character.isWhitespace(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, span(element).start);
  }

  /** The same from its last line end on, so without any blank lines. */
  public String lineStart(Element element) {
    return indent(element)
        .replaceFirst("(?s)^.*\\n(?=.*\\n)", "")
        .replaceFirst("^[ \\t]+(?=[\\r\\n])", "");
  }

  /** Replaces what is inside an element. */
  public void setContent(Element element, String markup, Splices splices) {
    splices.replace(
        span(element).start, span(element).end, startTag(element) + markup + endTag(element));
  }

  /** Sets attributes, given as names and values by turns, in an element's start tag. */
  public void set(Element element, Splices splices, String... attributes) {
    String tag = text.substring(span(element).start, span(element).inside);
    for (int n = 0; n < attributes.length; n += 2) {
      tag = with(tag, attributes[n], attributes[n + 1]);
    }
    splices.replace(span(element).start, span(element).inside, tag);
  }

  /** Adds markup at the end of an element, before the white space that leads to its end tag. */
  public void append(Element element, String markup, Splices splices) {
    Span span = span(element);
    if (span.inside == span.end) {
      setContent(element, markup, splices);
    } else {
      int at = span.inside + inside(element).stripTrailing().length();
      splices.replace(at, at, markup);
    }
  }

  /** A start tag with an attribute set. The value must need no escaping. */
  public static String with(String tag, String attribute, String value) {
    for (Matcher old = ATTRIBUTE.matcher(tag); old.find(); ) {
      if (old.group(1).equals(attribute)) {
        return tag.substring(0, old.start(2) + 1) + value + tag.substring(old.end(2) - 1);
      }
    }
    int end = tag.length() - (tag.endsWith("/>") ? 2 : 1);
    return tag.substring(0, end) + " " + attribute + "=\"" + value + "\"" + tag.substring(end);
  }
}
