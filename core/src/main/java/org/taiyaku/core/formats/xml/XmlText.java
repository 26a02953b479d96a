package org.taiyaku.core.formats.xml;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Writes text into XML. */
public final class XmlText {
  private XmlText() {}

  /** Whether XML 1.0 can hold a character at all. */
  static boolean isLegal(int c) {
    return c < ' '
        ? c == '\t' || c == '\n' || c == '\r'
        : Character.getType(c) != Character.SURROGATE && c != 0xfffe && c != 0xffff;
  }

  /** An element's content, for a file in this charset. An illegal character becomes a space. */
  public static String content(String text, Charset charset) {
    CharsetEncoder encoder = charset.name().startsWith("UTF") ? null : charset.newEncoder();
    var xml = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (!isLegal(c)) {
        xml.append(' ');
      } else if (c == '<' || c == '>' || c == '&') {
        xml.append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
      } else if (c == '\r'
          || (c >= 0x7f && c < 0xa0)
          || (encoder != null && !encoder.canEncode(Character.toString(c)))) {
        xml.append("&#").append(c).append(';');
      } else {
        xml.appendCodePoint(c);
      }
    }
    return xml.toString();
  }

  /** An attribute's value, fit for either kind of quote. */
  public static String value(String text, Charset charset) {
    return content(text, charset)
        .replace("\"", "&quot;")
        .replace("'", "&apos;")
        .replace("\n", "&#10;")
        .replace("\t", "&#9;");
  }
}
