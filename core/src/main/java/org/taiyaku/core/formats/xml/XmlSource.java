package org.taiyaku.core.formats.xml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * Where each element lies in a document that has parsed. The JDK's parsers give no reliable
 * offsets, and its writers respell what they copy.
 */
final class XmlSource {
  private static final String QUOTED = "\"[^\"]*+\"|'[^']*+'";
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>"
              + ("|<!(?:[^\"'>\\[]++|" + QUOTED + ")*+[>\\[]")
              + ("|<(/)?([^\\s/>]++)(?:[^\"'>]++|" + QUOTED + ")*+>"));
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([^\\s=]++)\\s*+=\\s*+(" + QUOTED + ")");

  /** The start tag runs from {@code start} to {@code inside}, the end tag from {@code close}. */
  record Span(String name, int start, int inside, int close, int end) {}

  private final String text;
  private final List<Span> spans = new ArrayList<>();

  XmlSource(String text) {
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

  int elements() {
    return spans.size();
  }

  Span span(Element element) {
    return spans.get(element.number());
  }

  String whole(Element element) {
    return text.substring(span(element).start, span(element).end);
  }

  /** The start tag, written as one even if the element was empty. */
  String startTag(Element element) {
    String tag = text.substring(span(element).start, span(element).inside);
    return tag.endsWith("/>") ? tag.substring(0, tag.length() - 2) + ">" : tag;
  }

  String endTag(Element element) {
    return "</" + span(element).name + ">";
  }

  /** The white space before an element. */
  String indent(Element element) {
    int start = span(element).start;
    while (start > 0 && Character.isWhitespace(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, span(element).start);
  }

  /** A start tag with an attribute set. The value must need no escaping. */
  static String with(String tag, String attribute, String value) {
    for (Matcher old = ATTRIBUTE.matcher(tag); old.find(); ) {
      if (old.group(1).equals(attribute)) {
        return tag.substring(0, old.start(2) + 1) + value + tag.substring(old.end(2) - 1);
      }
    }
    return tag.substring(0, tag.length() - 1) + " " + attribute + "=\"" + value + "\">";
  }
}
