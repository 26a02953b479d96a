package org.taiyaku.core.formats.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An XML document as a tree that knows its lines. No DTD or entity is ever fetched. */
record Xml(Xml.Element root, Charset charset, int elements) {
  private static final Pattern ROOT =
      Pattern.compile(
          "(?s)[^<\\w]{0,99}+(?>\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^\\[>]*+(?:\\[.*?]\\s*+)?>)*+"
              + "<(?:[\\w.-]++:)?([\\w.-]++)[\\s/>]");

  sealed interface Node {}

  record Text(String value) implements Node {}

  /** Elements are numbered in document order. Names outside the root's namespace start with ":". */
  record Element(
      String name, Map<String, String> attributes, List<Node> content, int line, int number)
      implements Node {
    /** An attribute's value, or empty. */
    String get(String attribute) {
      return attributes.getOrDefault(attribute, "");
    }

    /** The first of these attributes that has a value, or empty. */
    String first(String... names) {
      for (String attribute : names) {
        if (!get(attribute).isEmpty()) {
          return get(attribute);
        }
      }
      return "";
    }

    List<Element> children() {
      return content.stream().filter(Element.class::isInstance).map(Element.class::cast).toList();
    }

    @Nullable Element child(String wanted) {
      return children().stream().filter(child -> child.name.equals(wanted)).findAny().orElse(null);
    }

    String text() {
      var text = new StringBuilder();
      content.forEach(
          node -> text.append(node instanceof Text t ? t.value : ((Element) node).text()));
      return text.toString();
    }
  }

  static Xml parse(byte[] bytes, String file) throws IOException {
    try (var reader = new XmlReader(new ByteArrayInputStream(bytes), file, bytes.length)) {
      return reader.rest();
    }
  }

  /** The name of the root element in the start of a file, or empty. */
  static String rootName(String head) {
    Matcher root = ROOT.matcher(head);
    return root.lookingAt() ? root.group(1) : "";
  }
}
