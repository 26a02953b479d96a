package org.taiyaku.core.formats.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;

/** An XML document as a tree that knows its lines. No DTD or entity is ever fetched. */
public record Xml(Xml.Element root, Charset charset, int elements) {
  private static final Pattern ROOT =
      Pattern.compile(
          "(?s)[^<\\w]{0,99}+(?>\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^\\[>]*+(?:\\[.*?]\\s*+)?>)*+"
              + "<(?:[\\w.-]++:)?([\\w.-]++)[\\s/>]");

  /** A text or an element. */
  public sealed interface Node {}

  /** Characters, with references and CDATA resolved. */
  public record Text(String value) implements Node {}

  /** Elements are numbered in document order. Names outside the root's namespace start with ":". */
  public record Element(
      String name, Map<String, String> attributes, List<Node> content, int line, int number)
      implements Node {
    /** An attribute's value, or empty. */
    public String get(String attribute) {
      return attributes.getOrDefault(attribute, "");
    }

    /** The first of these attributes that has a value, or empty. */
    public String first(String... names) {
      for (String attribute : names) {
        if (!get(attribute).isEmpty()) {
          return get(attribute);
        }
      }
      return "";
    }

    /** The value of an attribute of another namespace, whatever its prefix; or empty. */
    public String prefixed(String localName) {
      for (var attribute : attributes.entrySet()) {
        if (attribute.getKey().endsWith(":" + localName)) {
          return attribute.getValue();
        }
      }
      return "";
    }

    /** Refuses a document whose root, which this is, has another name. */
    public void require(String root, String file) {
      if (!name.equals(root)) {
        throw new InputException(
            file, line, "the root element is <" + name + ">, not <" + root + ">");
      }
    }

    /** Every element inside this one, in document order. */
    public Stream<Element> descendants() {
      return children().stream().flatMap(e -> Stream.concat(Stream.of(e), e.descendants()));
    }

    /** The children of one name. */
    public List<Element> children(String wanted) {
      return children().stream().filter(child -> child.name.equals(wanted)).toList();
    }

    /** The elements directly inside this one. */
    public List<Element> children() {
      return content.stream().filter(Element.class::isInstance).map(Element.class::cast).toList();
    }

    /** The first child of a name. */
    public @Nullable Element child(String wanted) {
      for (Node node : content) {
        if (node instanceof Element child && child.name.equals(wanted)) {
          return child;
        }
      }
      return null;
    }

    /** All the characters inside it. */
    public String text() {
      var text = new StringBuilder();
      content.forEach(
          node -> text.append(node instanceof Text t ? t.value : ((Element) node).text()));
      return text.toString();
    }
  }

  /** Parses a whole document. Messages call it {@code file}. */
  public static Xml parse(byte[] bytes, String file) throws IOException {
    try (var reader = new XmlReader(new ByteArrayInputStream(bytes), file, bytes.length)) {
      return reader.rest();
    }
  }

  /** The name of the root element in the start of a file, or empty. */
  public static String rootName(String head) {
    Matcher root = ROOT.matcher(head);
    return root.lookingAt() ? root.group(1) : "";
  }
}
