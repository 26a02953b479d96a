package org.taiyaku.formats.apps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.keyed.KeyedFormat;
import org.taiyaku.core.formats.xml.Xml;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;
import org.taiyaku.core.language.Language;

/** Android's string resources: strings, plurals and arrays of strings. */
public final class AndroidFormat extends KeyedFormat<XmlBundle> {
  private static final Pattern REFERENCE = Pattern.compile("[@?][\\w.:*+]+(?:/[\\w.]+)?");

  public AndroidFormat() {
    super("Android XML");
  }

  @Override
  public boolean recognises(String head) {
    return Xml.rootName(head).equals("resources");
  }

  @Override
  protected List<String> pluralKeys() {
    return List.of("[*]");
  }

  @Override
  protected XmlBundle parse(byte[] bytes, InputFile file) throws IOException {
    XmlBundle bundle = XmlBundle.of(bytes, file, "resources");
    for (Element resource : resources(bundle).values()) {
      boolean wanted = !resource.get("translatable").equals("false");
      bundle.holders().putAll(holders(resource));
      holders(resource)
          .forEach(
              (key, holder) -> {
                if (wanted && !REFERENCE.matcher(holder.text().strip()).matches()) {
                  bundle.add(key, holder, AndroidText.read(bundle.xml(), holder), "");
                }
              });
    }
    return bundle;
  }

  /** By kind and name: a string and a plural may share a name. */
  private static Map<String, Element> resources(XmlBundle bundle) {
    var resources = new LinkedHashMap<String, Element>();
    for (Element resource : bundle.xml().root().children()) {
      if (List.of("string", "plurals", "string-array").contains(resource.name())) {
        resources.put(resource.name() + " " + name(resource), resource);
      }
    }
    return resources;
  }

  private static String name(Element resource) {
    String product = resource.get("product");
    return resource.get("name")
        + (product.isEmpty() || product.equals("default") ? "" : "@" + product);
  }

  /** A resource's texts, by key: name, name[one] or name[0]. */
  private static Map<String, Element> holders(Element resource) {
    if (resource.name().equals("string")) {
      return Map.of(name(resource), resource);
    }
    var holders = new LinkedHashMap<String, Element>();
    for (Element item : resource.children("item")) {
      String index =
          resource.name().equals("plurals") ? item.get("quantity") : String.valueOf(holders.size());
      holders.put(name(resource) + "[" + index + "]", item);
    }
    return holders;
  }

  @Override
  protected byte[] empty(XmlBundle source, Language language) {
    return String.join(
            TextFile.newline(source.xml().text()),
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>",
            "<resources>",
            "</resources>",
            "")
        .getBytes(UTF_8);
  }

  @Override
  protected byte[] filled(XmlBundle source, XmlBundle target, Map<String, String> texts) {
    return new Edit(source, target, texts, new Splices(target.xml().text())).apply();
  }

  private record Edit(
      XmlBundle source, XmlBundle target, Map<String, String> texts, Splices splices) {
    byte[] apply() {
      XmlSource xml = target.xml();
      String indent = target.indent(source);
      Map<String, Element> existing = resources(target);
      var added = new StringBuilder();
      resources(source)
          .forEach(
              (name, original) -> {
                Element present = existing.get(name);
                Map<String, Element> holders = present == null ? Map.of() : holders(present);
                if (original.name().equals("string")) {
                  added.append(string(original, present, indent));
                  return;
                }
                String items = items(original, holders, XmlBundle.deeper(indent));
                if (present != null && !items.isEmpty()) {
                  xml.append(present, items, splices);
                } else if (!items.isEmpty()) {
                  added.append(indent + element(original, items + indent));
                }
              });
      if (!added.isEmpty()) {
        xml.append(xml.root(), added.toString(), splices);
      }
      return splices.apply().getBytes(xml.charset());
    }

    /** Fills a string in place, or gives the element to add. */
    private String string(Element original, @Nullable Element present, String indent) {
      String content = content(name(original), original);
      if (present != null && content != null) {
        target.xml().setContent(present, content, splices);
      }
      return present != null || content == null ? "" : indent + element(original, content);
    }

    /** Fills the items that are there, and gives those to add. */
    private String items(Element original, Map<String, Element> present, String indent) {
      Map<String, Element> originals = holders(original);
      boolean plural = original.name().equals("plurals");
      List<String> keys =
          plural
              ? PluralRule.CATEGORIES.stream().map(c -> name(original) + "[" + c + "]").toList()
              : List.copyOf(originals.keySet());
      // An array cannot have gaps, so an item with no translation takes its original's text.
      boolean whole =
          !plural
              && keys.stream().anyMatch(key -> texts.containsKey(key) && !present.containsKey(key));
      var added = new StringBuilder();
      for (int n = 0; n < keys.size(); n++) {
        String key = keys.get(n);
        String content = content(key, original);
        Element item = present.get(key);
        if (item != null && content != null) {
          target.xml().setContent(item, content, splices);
        } else if (item == null && (content != null || whole)) {
          String quantity = plural ? " quantity=\"" + PluralRule.CATEGORIES.get(n) + "\"" : "";
          content = content != null ? content : copy(Objects.requireNonNull(originals.get(key)));
          added.append(indent + "<item" + quantity + ">" + content + "</item>");
        }
      }
      return added.toString();
    }

    private String copy(Element item) {
      return item.children().isEmpty()
          ? source.xml().inside(item)
          : write(AndroidText.read(source.xml(), item), item);
    }

    private @Nullable String content(String key, Element original) {
      String text = texts.get(key);
      return text == null ? null : write(text, original);
    }

    private String write(String text, Element original) {
      return AndroidText.write(text, source.xml(), original, target.xml().charset());
    }

    private String element(Element original, String content) {
      String attributes =
          Stream.of("name", "product", "formatted")
              .filter(name -> !original.get(name).isEmpty())
              .map(
                  name ->
                      " "
                          + name
                          + "=\""
                          + XmlText.value(original.get(name), target.xml().charset())
                          + "\"")
              .collect(joining());
      return "<" + original.name() + attributes + ">" + content + "</" + original.name() + ">";
    }
  }
}
