package org.taiyaku.core.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.Locator2;
import org.xml.sax.helpers.DefaultHandler;

/** An XML document as a tree that knows its lines. No DTD or entity is ever fetched. */
record Xml(Xml.Element root, String encoding, int elements) {
  private static final int MAX_DEPTH = 200;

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

  /** Parses. Elements named {@code streamed} go to the consumer instead of into the tree. */
  static Xml parse(InputStream in, String file, String streamed, Consumer<Element> consumer)
      throws IOException {
    var builder = new Builder(file, streamed, consumer);
    try {
      parser().parse(in, builder);
    } catch (SAXException e) {
      int line = e instanceof SAXParseException at ? Math.max(1, at.getLineNumber()) : 1;
      String reason = String.valueOf(e.getMessage()).replaceAll("\\s+", " ");
      throw new InputException(file + ":" + line + ": not well-formed XML: " + reason, e);
    } catch (UnsupportedEncodingException e) {
      throw new InputException(file + ": declares an unknown encoding, " + e.getMessage(), e);
    }
    return new Xml(builder.open.element().children().get(0), builder.encoding, builder.elements);
  }

  private static SAXParser parser() {
    try {
      var factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      // Newer JDKs count each &amp; against these, which would refuse a large memory.
      parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
      parser.setProperty("jdk.xml.totalEntitySizeLimit", "50000000");
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
    }
  }

  private static final class Builder extends DefaultHandler {
    private final String file;
    private final String streamed;
    private final Consumer<Element> consumer;
    private final Deque<Element> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;
    private String namespace = "";
    private String encoding = "UTF-8";
    private int elements;

    Builder(String file, String streamed, Consumer<Element> consumer) {
      this.file = file;
      this.streamed = streamed;
      this.consumer = consumer;
      open.push(new Element("", Map.of(), new ArrayList<>(), 0, -1));
    }

    @Override
    public void setDocumentLocator(Locator locator) {
      this.locator = locator;
    }

    @Override
    public void startElement(String uri, String localName, String qName, Attributes attributes) {
      if (elements == 0) {
        namespace = uri;
        encoding = locator instanceof Locator2 details ? details.getEncoding() : encoding;
      } else if (open.size() > MAX_DEPTH) {
        throw new InputException(file, line(), "elements nest more than " + MAX_DEPTH + " deep");
      }
      if (localName.equals(streamed) && text.toString().isBlank()) {
        // The indentation between streamed elements would pile up in the tree.
        text.setLength(0);
      }
      flushText();
      var values = new HashMap<String, String>();
      for (int i = 0; i < attributes.getLength(); i++) {
        values.put(attributes.getQName(i), attributes.getValue(i));
      }
      String name = uri.equals(namespace) ? localName : ":" + localName;
      open.push(new Element(name, Map.copyOf(values), new ArrayList<>(), line(), elements++));
    }

    @Override
    public void endElement(String uri, String localName, String qName) {
      flushText();
      Element element = open.pop();
      if (element.name.equals(streamed) && open.size() > 1) {
        consumer.accept(element);
      } else {
        open.element().content.add(element);
      }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      text.append(characters, start, length);
    }

    @Override
    public void skippedEntity(String name) {
      if (!name.startsWith("%")) {
        throw new InputException(
            file,
            line(),
            "the entity &" + name + "; is not defined in the file, and none is fetched");
      }
    }

    private void flushText() {
      if (!text.isEmpty()) {
        open.element().content.add(new Text(text.toString()));
        text.setLength(0);
      }
    }

    private int line() {
      return locator == null ? 1 : locator.getLineNumber();
    }
  }
}
