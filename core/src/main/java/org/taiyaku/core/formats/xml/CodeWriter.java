package org.taiyaku.core.formats.xml;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Locale;
import org.taiyaku.core.formats.base.InlineCode;
import org.taiyaku.core.formats.xml.Inline.Code;
import org.taiyaku.core.formats.xml.Inline.Role;
import org.taiyaku.core.formats.xml.Xml.Element;

/** Turns a translation into an XLIFF target's content, with the source's codes put back. */
record CodeWriter(XmlSource source) {
  String markup(String translation, Inline original) {
    var numbers = new HashMap<String, Integer>();
    return InlineCode.restore(
        translation,
        original.codes().stream()
            .map(code -> new InlineCode(code.word(numbers), markup(code), code.wraps()))
            .toList(),
        original.codes().stream().anyMatch(Code::isFixed),
        word -> original.texts().stream().anyMatch(text -> text.contains(word)),
        this::escape);
  }

  private String markup(Code code) {
    if (code.wraps()) {
      return code.role() == Role.OPEN
          ? source.startTag(code.element())
          : source.endTag(code.element());
    }
    return code.nodes().stream()
        .map(
            node ->
                node instanceof Xml.Text text ? escape(text.value()) : source.whole((Element) node))
        .collect(joining());
  }

  /** XML 1.0 cannot hold most control characters: XLIFF 2 has cp for them, and 1.2 gets a space. */
  private String escape(String plain) {
    if (!source.root().get("version").startsWith("2")
        || plain.codePoints().allMatch(XmlText::isLegal)) {
      return XmlText.content(plain, source.charset());
    }
    return plain
        .codePoints()
        .mapToObj(
            c ->
                XmlText.isLegal(c)
                    ? XmlText.content(Character.toString(c), source.charset())
                    : String.format(
                        Locale.ROOT, "<%scp hex=\"%04X\"/>", source.prefix(source.root()), c))
        .collect(joining());
  }
}
