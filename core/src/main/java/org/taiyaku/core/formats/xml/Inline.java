package org.taiyaku.core.formats.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * The text of a TMX or XLIFF segment, with its inline codes apart. Codes are written as {@code
 * <g1>}, {@code </g1>} and {@code <x2/>}, numbered in the source's order, so that a model sees the
 * same few words whatever ids a tool gave them.
 */
record Inline(List<String> texts, List<Inline.Code> codes) {
  private static final Set<String> WRAPPERS = Set.of("g", "pc", "hi");
  private static final Set<String> OPENERS = Set.of("bpt", "bx", "sc");
  private static final Set<String> CLOSERS = Set.of("ept", "ex", "ec");

  static final Inline EMPTY = new Inline(List.of(""), List.of());

  enum Role {
    OPEN,
    CLOSE,
    ALONE
  }

  /** {@code key} is shared by the two ends of a pair, and by the same code in the translation. */
  record Code(Role role, String key, @Nullable Element element) {
    /** Whether the code is the start or end tag of an element that holds text. */
    boolean wraps() {
      return element != null && WRAPPERS.contains(element.name());
    }

    String word(Map<String, Integer> numbers) {
      numbers.putIfAbsent(key, numbers.size() + 1);
      int number = numbers.getOrDefault(key, 0);
      return switch (role) {
        case OPEN -> "<g" + number + ">";
        case CLOSE -> "</g" + number + ">";
        case ALONE -> "<x" + number + "/>";
      };
    }
  }

  static Inline of(@Nullable Element segment) {
    if (segment == null) {
      return EMPTY;
    }
    var reader = new Reader();
    reader.visit(segment);
    reader.texts.add(reader.text.toString());
    return new Inline(List.copyOf(reader.texts), List.copyOf(reader.codes));
  }

  /** The same text without its elements, which a large memory cannot afford to keep. */
  Inline detached() {
    return new Inline(texts, codes.stream().map(c -> new Code(c.role, c.key, null)).toList());
  }

  /** The text, with codes numbered by the table. New ones are added to it. */
  String render(Map<String, Integer> numbers) {
    if (codes.isEmpty()) {
      return texts.get(0);
    }
    var text = new StringBuilder(texts.get(0));
    for (int i = 0; i < codes.size(); i++) {
      text.append(codes.get(i).word(numbers)).append(texts.get(i + 1));
    }
    return text.toString();
  }

  private static final class Reader {
    private final List<String> texts = new ArrayList<>();
    private final List<Code> codes = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Map<String, Integer> repeats = new HashMap<>();
    private final Map<String, String> openKeys = new HashMap<>();

    void visit(Element parent) {
      for (Xml.Node node : parent.content()) {
        if (node instanceof Element element) {
          element(element);
        } else if (node instanceof Xml.Text plain) {
          text.append(plain.value());
        }
      }
    }

    private void element(Element element) {
      String name = element.name();
      String position = element.get("pos");
      boolean locked =
          element.get("mtype").equals("protected") || element.get("translate").equals("no");
      String pair = element.first("startRef", "rid", "i", "id");
      if (name.equals("cp")
          && element.get("hex").matches("(?:0{0,2}|0?\\p{XDigit}|10)\\p{XDigit}{1,4}")) {
        text.appendCodePoint(Integer.parseInt(element.get("hex"), 16));
      } else if (name.equals("sm") || name.equals("em") || (name.equals("mrk") && !locked)) {
        visit(element);
      } else if (WRAPPERS.contains(name)) {
        String key = key(element, "");
        add(Role.OPEN, key, element);
        visit(element);
        add(Role.CLOSE, key, element);
      } else if (OPENERS.contains(name) || position.equals("begin") || position.equals("open")) {
        String key = key(element, element.text());
        openKeys.put(pair, key);
        add(Role.OPEN, key, element);
      } else if (CLOSERS.contains(name) || position.equals("end") || position.equals("close")) {
        String opened = name.equals("it") ? null : openKeys.remove(pair);
        add(Role.CLOSE, opened != null ? opened : key(element, element.text()), element);
      } else {
        add(Role.ALONE, key(element, element.text()), element);
      }
    }

    /** Codes match by id or, lacking one, by what they stand for and then by order. */
    private String key(Element element, String original) {
      String id = element.first("x", "id", "startRef");
      String key = element.name() + (id.isEmpty() ? "=" + original : "#" + id);
      return repeats.merge(key, 1, Integer::sum) + key;
    }

    private void add(Role role, String key, Element element) {
      texts.add(text.toString());
      text.setLength(0);
      codes.add(new Code(role, key, element));
    }
  }
}
