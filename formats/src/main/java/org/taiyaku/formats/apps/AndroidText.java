package org.taiyaku.formats.apps;

import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.formats.xml.Xml;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;

/** An Android string's content as aapt reads it: escapes, quotes, collapsed spaces and styles. */
final class AndroidText {
  private static final Pattern SPECIAL = Pattern.compile("(?s)\\\\u\\p{XDigit}{4}|\\\\.|\"|\\s++");
  private static final Pattern TAG = Pattern.compile("</?[a-zA-Z][^<>]*+>");
  // Stands for white space outside quotes, until it is known whether text surrounds it.
  private static final String GAP = "\uFFFF";

  private final XmlSource xml;
  private final StringBuilder text = new StringBuilder();
  private boolean quoted;

  private AndroidText(XmlSource xml) {
    this.xml = xml;
  }

  /** A style stays as its tags. An xliff:g, which only annotates a variable, leaves its content. */
  static String read(XmlSource xml, Element holder) {
    var reader = new AndroidText(xml);
    reader.visit(holder);
    return reader
        .text
        .toString()
        .replaceAll(GAP + "+", GAP)
        .replaceAll("^" + GAP + "|" + GAP + "\\z", "")
        .replace(GAP, " ");
  }

  private void visit(Element parent) {
    for (Xml.Node node : parent.content()) {
      if (node instanceof Xml.Text plain) {
        text.append(
            SPECIAL
                .matcher(plain.value())
                .replaceAll(s -> Matcher.quoteReplacement(resolve(s.group()))));
      } else if (node instanceof Element element) {
        text.append(isStyle(element) ? xml.startTag(element) : "");
        visit(element);
        text.append(isStyle(element) ? xml.endTag(element) : "");
      }
    }
  }

  private static boolean isStyle(Element element) {
    return !element.name().startsWith(":") && !element.name().equals("g");
  }

  private String resolve(String special) {
    if (special.equals("\"")) {
      quoted = !quoted;
      return "";
    } else if (!special.startsWith("\\")) {
      return quoted ? special : GAP;
    } else if (special.length() == 6) {
      return Character.toString(Integer.parseInt(special.substring(2), 16));
    }
    return special.equals("\\n") ? "\n" : special.equals("\\t") ? "\t" : special.substring(1);
  }

  /** Tags become elements if they are the original's styles and nest well, and otherwise text. */
  static String write(String translation, XmlSource source, Element original, Charset charset) {
    var ends = new HashMap<String, String>();
    original
        .descendants()
        .filter(AndroidText::isStyle)
        .forEach(e -> ends.put(source.startTag(e), source.endTag(e)));
    var content = new StringBuilder();
    var awaited = new ArrayDeque<String>();
    int done = 0;
    for (Matcher tag = TAG.matcher(translation); tag.find(); ) {
      String end = ends.get(tag.group());
      if (end != null) {
        awaited.push(end);
      } else if (tag.group().equals(awaited.peek())) {
        awaited.pop();
      } else {
        continue;
      }
      content.append(escape(translation, done, tag.start(), charset)).append(tag.group());
      done = tag.end();
    }
    return content
        + escape(translation, done, translation.length(), charset)
        + String.join("", awaited);
  }

  private static String escape(String text, int start, int end, Charset charset) {
    var escaped = new StringBuilder();
    for (int at = start; at < end; at++) {
      char c = text.charAt(at);
      boolean wouldCollapse =
          c == ' ' && (at == 0 || at == text.length() - 1 || text.charAt(at - 1) == ' ');
      if (c == '\n' || c == '\t') {
        escaped.append(c == '\n' ? "\\n" : "\\t");
      } else if (c < ' ' || wouldCollapse) {
        escaped.append(String.format(Locale.ROOT, "\\u%04X", (int) c));
      } else {
        boolean special = c == '\\' || c == '\'' || c == '"' || (at == 0 && (c == '@' || c == '?'));
        escaped.append(special ? "\\" : "").append(c);
      }
    }
    return XmlText.content(escaped.toString(), charset);
  }
}
