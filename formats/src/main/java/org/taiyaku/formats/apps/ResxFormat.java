package org.taiyaku.formats.apps;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.keyed.KeyedFormat;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;
import org.taiyaku.core.language.Language;

/** The resources of .NET. Only strings are read, not images, sizes or the designer's own notes. */
public final class ResxFormat extends KeyedFormat<XmlBundle> {
  private static final Pattern ARGUMENT = Pattern.compile("\\{\\d");

  public ResxFormat() {
    super(".resx", "resx", "resw");
  }

  @Override
  protected XmlBundle parse(byte[] bytes, InputFile file) throws IOException {
    XmlBundle bundle = XmlBundle.of(bytes, file, "root");
    for (Element data : bundle.xml().root().children("data")) {
      Element value = data.child("value");
      boolean typed =
          !data.first("type", "mimetype").isEmpty()
              && !data.get("type").startsWith("System.String");
      if (value != null && !typed && !data.get("name").startsWith(">>")) {
        bundle.add(
            data.get("name"),
            value,
            value.text(),
            ARGUMENT.matcher(value.text()).find() ? "csharp" : "");
      }
    }
    return bundle;
  }

  /** The schema and the headers stay. */
  @Override
  protected byte[] empty(XmlBundle source, Language language) {
    XmlSource xml = source.xml();
    var splices = new Splices(xml.text());
    for (Element child : xml.root().children()) {
      if (List.of("data", "metadata", "assembly").contains(child.name())) {
        splices.replace(
            xml.span(child).start() - xml.indent(child).length(), xml.span(child).end(), "");
      }
    }
    return splices.apply().getBytes(xml.charset());
  }

  @Override
  protected byte[] filled(XmlBundle source, XmlBundle target, Map<String, String> texts) {
    XmlSource xml = target.xml();
    String indent = target.indent(source);
    var splices = new Splices(xml.text());
    var added = new StringBuilder();
    texts.forEach(
        (key, text) -> {
          String content = XmlText.content(text, xml.charset());
          Element value = target.holders().get(key);
          if (value != null) {
            xml.setContent(value, content, splices);
          } else {
            added.append(
                indent
                    + "<data name=\""
                    + XmlText.value(key, xml.charset())
                    + "\" xml:space=\"preserve\">");
            added.append(
                XmlBundle.deeper(indent) + "<value>" + content + "</value>" + indent + "</data>");
          }
        });
    if (!added.isEmpty()) {
      xml.append(xml.root(), added.toString(), splices);
    }
    return splices.apply().getBytes(xml.charset());
  }
}
