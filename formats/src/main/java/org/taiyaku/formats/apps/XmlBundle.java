package org.taiyaku.formats.apps;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.keyed.Bundle;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;

/**
 * A bundle in XML.
 *
 * @param file what messages call it
 * @param xml the document
 * @param entries its texts
 * @param holders the element whose content each value is, text or not
 */
record XmlBundle(
    String file, XmlSource xml, Map<String, Entry> entries, Map<String, Element> holders)
    implements Bundle {
  /** A bundle with no entries yet, if the document has this root element. */
  static XmlBundle of(byte[] bytes, InputFile file, String root) throws IOException {
    XmlSource xml = XmlSource.read(bytes, file.name());
    xml.root().require(root, file.name());
    return new XmlBundle(file.name(), xml, new LinkedHashMap<>(), new HashMap<>());
  }

  void add(String key, Element holder, String text, String syntax) {
    entries.put(key, new Entry(text, holder.line(), syntax, false));
    holders.put(key, holder);
  }

  @Override
  public boolean holdsOther(String key) {
    return holders.containsKey(key) && !entries.containsKey(key);
  }

  /** The line end and indentation before the root's children, or else before those of a model. */
  String indent(XmlBundle model) {
    List<Element> children = xml.root().children();
    if (!children.isEmpty()) {
      return xml.lineStart(children.get(children.size() - 1));
    }
    return model.xml.root().children().isEmpty() ? "\n" : model.indent(model);
  }

  /** The indentation of the next level down. */
  static String deeper(String indent) {
    return indent + indent.replaceAll("[\r\n]", "");
  }
}
