package org.taiyaku.core.formats.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.xml.Xml.Element;

/** Builds the tree of a document, and can hand over some elements one at a time instead. */
final class XmlReader implements Closeable {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_EXPANSION = 10_000_000;
  private static final int HEAD_BYTES = 256;
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml[^>]*?encoding\\s*=\\s*[\"']([^\"']*)");

  private final InputStream in;
  private final String file;
  private final Charset charset;
  private final XMLStreamReader parser;
  private final Deque<Element> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable String namespace;
  private int elements;

  static XmlReader open(InputFile file) throws IOException {
    long size = file.isRegular() ? Files.size(file.path()) : 0;
    InputStream in = file.open();
    try {
      // Text seldom packs to less than a twentieth.
      return new XmlReader(in, file.name(), file.isPacked() ? 20 * size : size);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** The text is decoded here, because the JDK's StAX parser prints the bad bytes that it meets. */
  XmlReader(InputStream stream, String file, long size) throws IOException {
    this.file = file;
    in = new BufferedInputStream(stream, 1 << 16);
    in.mark(HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.reset();
    charset = charset(head);
    open.push(new Element("", Map.of(), new ArrayList<>(), 0, -1));
    Reader decoded = new StrictReader(in, charset, file);
    try {
      parser = factory(size).createXMLStreamReader(decoded);
    } catch (XMLStreamException e) {
      throw fault(e);
    }
  }

  /** As appendix F of the XML specification says. */
  private Charset charset(byte[] head) {
    String start = new String(head, ISO_8859_1);
    if (start.startsWith("\u00fe\u00ff") || start.startsWith("\0<")) {
      return UTF_16BE;
    } else if (start.startsWith("\u00ff\u00fe") || start.startsWith("<\0")) {
      return UTF_16LE;
    }
    Matcher declared = DECLARED.matcher(start);
    String name = declared.lookingAt() ? declared.group(1) : "UTF-8";
    try {
      // The declaration was read a byte to a character, so a claim of UTF-16 is stale.
      return name.regionMatches(true, 0, "UTF-16", 0, 6) ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new InputException(Kind.INVALID, file, 0, "declares an unknown encoding, " + name, e);
    }
  }

  private XMLInputFactory factory(long size) {
    var factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty("http://java.sun.com/xml/stream/properties/ignore-external-dtd", true);
    factory.setXMLResolver(
        (publicId, systemId, base, space) -> {
          if (elements > 0) {
            throw notFetched("the entity at " + systemId);
          }
          return InputStream.nullInputStream();
        });
    // Each JDK has other defaults, and counts every &lt; as an entity. So the room grows with the
    // file.
    long room = Math.min(Integer.MAX_VALUE, size + MAX_EXPANSION);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", String.valueOf(room));
    factory.setProperty("jdk.xml.entityReplacementLimit", String.valueOf(room));
    long uses = Math.min(Integer.MAX_VALUE, size / 3 + MAX_EXPANSION / 100);
    factory.setProperty("jdk.xml.entityExpansionLimit", String.valueOf(uses));
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.maxParameterEntitySizeLimit", "1000000");
    factory.setProperty("jdk.xml.elementAttributeLimit", "10000");
    factory.setProperty("jdk.xml.maxElementDepth", "0");
    return factory;
  }

  /** The next element of this name, which is left out of the tree; null at the end. */
  @Nullable Element next(String wanted) throws IOException {
    try {
      while (parser.hasNext()) {
        switch (parser.next()) {
          case XMLStreamConstants.START_ELEMENT -> start(wanted);
          case XMLStreamConstants.END_ELEMENT -> {
            flushText();
            Element element = open.pop();
            if (element.name().equals(wanted) && open.size() > 1) {
              return element;
            }
            open.element().content().add(element);
          }
          case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE ->
              text.append(
                  parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
          case XMLStreamConstants.ENTITY_REFERENCE ->
              throw notFetched("the entity &" + parser.getLocalName() + ";");
          default -> {}
        }
      }
      return null;
    } catch (XMLStreamException e) {
      throw fault(e);
    }
  }

  /** Reads to the end, and gives the tree. */
  Xml rest() throws IOException {
    next("");
    return new Xml(open.element().children().get(0), charset, elements);
  }

  private void start(String wanted) {
    if (open.size() > MAX_DEPTH) {
      throw new InputException(
          Kind.LIMIT, file, line(), "elements nest more than " + MAX_DEPTH + " deep");
    }
    String uri = Objects.requireNonNullElse(parser.getNamespaceURI(), "");
    namespace = namespace == null ? uri : namespace;
    String name = uri.equals(namespace) ? parser.getLocalName() : ":" + parser.getLocalName();
    if (name.equals(wanted) && text.toString().isBlank()) {
      // The indentation between elements that are handed over would pile up in the tree.
      text.setLength(0);
    }
    flushText();
    var values = new HashMap<String, String>();
    for (int i = 0; i < parser.getAttributeCount(); i++) {
      String prefix = Objects.requireNonNullElse(parser.getAttributePrefix(i), "");
      String local = parser.getAttributeLocalName(i);
      values.put(prefix.isEmpty() ? local : prefix + ":" + local, parser.getAttributeValue(i));
    }
    open.push(new Element(name, Map.copyOf(values), new ArrayList<>(), line(), elements++));
  }

  private void flushText() {
    if (!text.isEmpty()) {
      open.element().content().add(new Xml.Text(text.toString()));
      text.setLength(0);
    }
  }

  private int line() {
    return parser.getLocation().getLineNumber();
  }

  private InputException notFetched(String entity) {
    return new InputException(
        file, line(), entity + " is not defined in the file, and none is fetched");
  }

  private InputException fault(XMLStreamException e) throws IOException {
    if (e.getNestedException() instanceof IOException cause) {
      throw cause;
    }
    int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber());
    String reason = String.valueOf(e.getMessage()).replaceFirst("(?s)^.*?Message: ", "");
    if (reason.matches("(?s)JAXP0001000[1347].*")) {
      String problem = "its entities add more than the limit of " + MAX_EXPANSION + " characters";
      return new InputException(Kind.LIMIT, file, line, problem + ", or nest too often", e);
    }
    return new InputException(
        Kind.INVALID, file, line, "not well-formed XML: " + reason.replaceAll("\\s+", " "), e);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
