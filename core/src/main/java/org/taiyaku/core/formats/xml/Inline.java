package org.taiyaku.core.formats.xml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.text.Words;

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

  /**
   * One code.
   *
   * @param key shared by the two ends of a pair, and by the same code in the translation
   * @param nodes what it stands for: one element, or a run of protected text
   * @param wraps whether it is the start or end tag of an element that holds text
   */
  record Code(Role role, String key, List<Xml.Node> nodes, boolean wraps) {
    Element element() {
      return (Element) nodes.get(0);
    }

    /** Whether XLIFF 2 ties the code to the one before it. */
    boolean isFixed() {
      return nodes.get(0) instanceof Element first && first.get("canReorder").equals("no");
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

  /** Whether text is to be translated, as markers change it. They may span a unit's segments. */
  static final class Protection {
    private final boolean outside;
    private final ArrayDeque<Element> markers = new ArrayDeque<>();

    /** {@code outside} is whether text that no marker covers is protected. */
    Protection(boolean outside) {
      this.outside = outside;
    }

    private boolean isOn() {
      return markers.isEmpty() ? outside : isLocked(markers.element());
    }
  }

  static Inline of(@Nullable Element segment) {
    return of(segment, new Protection(false));
  }

  static Inline of(@Nullable Element segment, Protection protection) {
    if (segment == null) {
      return EMPTY;
    }
    var reader = new Reader(protection);
    reader.visit(segment);
    reader.texts.add(reader.text.toString());
    return new Inline(List.copyOf(reader.texts), List.copyOf(reader.codes));
  }

  /** Whether a marker inside an element asks for its text to be translated. */
  static boolean unlocksText(Element element) {
    return element.descendants().anyMatch(inner -> inner.get("translate").equals("yes"));
  }

  private static boolean isLocked(Element element) {
    return element.get("mtype").equals("protected") || element.get("translate").equals("no");
  }

  boolean isBlank() {
    return codes.isEmpty() && Words.isBlank(texts.get(0));
  }

  /** The same text without its elements, which a large memory cannot afford to keep. */
  Inline detached() {
    return new Inline(
        texts, codes.stream().map(c -> new Code(c.role, c.key, List.of(), c.wraps)).toList());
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

    private final Protection protection;
    private final List<Xml.Node> protectedRun = new ArrayList<>();

    Reader(Protection protection) {
      this.protection = protection;
    }

    void visit(Element parent) {
      for (Xml.Node node : parent.content()) {
        if (node instanceof Element element && changesProtection(element)) {
          protectedRun.add(element);
        } else if (node instanceof Element element && holdsBothKinds(element)) {
          endRun();
          wrapper(element);
        } else if (protection.isOn()) {
          protectedRun.add(node);
        } else {
          endRun();
          if (node instanceof Element element) {
            element(element);
          } else {
            text.append(((Xml.Text) node).value());
          }
        }
      }
      endRun();
    }

    /** Follows the markers that start and end a span with its own "translate". */
    private boolean changesProtection(Element element) {
      if (element.name().equals("sm") && !element.get("translate").isEmpty()) {
        protection.markers.push(element);
        return true;
      }
      return element.name().equals("em")
          && protection.markers.removeIf(start -> start.get("id").equals(element.get("startRef")));
    }

    private boolean holdsBothKinds(Element element) {
      return protection.isOn()
          ? element.get("translate").equals("yes") || unlocksText(element)
          : isLocked(element) && unlocksText(element);
    }

    private void wrapper(Element element) {
      String key = key(element, "");
      boolean decides = !element.get("translate").isEmpty();
      add(Role.OPEN, key, List.of(element), true);
      if (decides) {
        protection.markers.push(element);
      }
      visit(element);
      protection.markers.removeIf(marker -> marker.number() == element.number());
      add(Role.CLOSE, key, List.of(element), true);
    }

    private void endRun() {
      if (!protectedRun.isEmpty()) {
        String key = repeats.merge("protected", 1, Integer::sum) + "protected";
        add(Role.ALONE, key, List.copyOf(protectedRun), false);
        protectedRun.clear();
      }
    }

    private void element(Element element) {
      String name = element.name();
      String position = element.get("pos");
      String pair = element.first("startRef", "rid", "i", "id");
      if (name.equals("cp")
          && element.get("hex").matches("(?:0{0,2}|0?\\p{XDigit}|10)\\p{XDigit}{1,4}")) {
        text.appendCodePoint(Integer.parseInt(element.get("hex"), 16));
      } else if (name.equals("sm")
          || name.equals("em")
          || (name.equals("mrk") && !isLocked(element))) {
        visit(element);
      } else if (WRAPPERS.contains(name)) {
        wrapper(element);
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
      add(role, key, List.of(element), false);
    }

    private void add(Role role, String key, List<Xml.Node> nodes, boolean wraps) {
      texts.add(text.toString());
      text.setLength(0);
      codes.add(new Code(role, key, nodes, wraps));
    }
  }
}
