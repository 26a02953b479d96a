package org.taiyaku.core.formats;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.Xml.Element;

/**
 * A TMX memory. Only all of its units tell its languages, so they are gathered first or, if they
 * are many, read a second time.
 */
final class Tmx {
  private static final int MAX_GATHERED = 2000;

  private record Unit(int line, String id, Map<String, Inline> texts) {}

  private record Direction(String from, String to) {}

  private final Path path;
  private final String file;
  private final boolean canReadAgain;
  private final List<Unit> gathered = new ArrayList<>();
  // The first unit with each set of languages stands for the rest when they are checked.
  private final Map<Set<String>, Unit> kinds = new LinkedHashMap<>();
  private final Set<String> languages = new LinkedHashSet<>();
  private long count;

  Tmx(Path path) {
    this.path = path;
    file = path.toString();
    canReadAgain = Files.isRegularFile(path);
  }

  /** Adds a tu. */
  void add(Element element) {
    Unit unit = unit(element);
    languages.addAll(unit.texts.keySet());
    kinds.putIfAbsent(unit.texts.keySet(), unit);
    if (++count <= MAX_GATHERED || !canReadAgain) {
      gathered.add(unit);
    }
  }

  /** Of two variants in one language, the first counts. */
  private Unit unit(Element unit) {
    var texts = new LinkedHashMap<String, Inline>(4);
    for (Element variant : unit.children()) {
      if (variant.name().equals("tuv")) {
        String language = Languages.tag(variant.first("xml:lang", "lang"));
        if (language.isEmpty()) {
          throw new InputException(file, variant.line(), "a <tuv> has no xml:lang");
        }
        texts.putIfAbsent(language, Inline.of(variant.child("seg")).detached());
      }
    }
    return new Unit(unit.line(), unit.get("tuid"), texts);
  }

  /** The segments, once every unit has been added. A fault in any of them is found here. */
  Records records(Element root, Corpus.Options options) {
    if (languages.isEmpty()) {
      return Records.of(List.of());
    }
    Direction direction = direction(root, options);
    kinds.values().forEach(unit -> emit(unit, direction, unused -> {}));
    if (gathered.size() == count) {
      var segments = new ArrayList<Segment>();
      gathered.forEach(unit -> emit(unit, direction, segments::add));
      return Records.of(segments);
    }
    gathered.clear();
    return new Pushed(
        sink -> {
          try (InputStream in = Formats.stream(path)) {
            Xml.parse(in, file, "tu", element -> emit(unit(element), direction, sink));
          }
        });
  }

  private Direction direction(Element root, Corpus.Options options) {
    String wantedTo = Languages.tag(options.to());
    String from = options.from().isEmpty() ? source(root, wantedTo) : Languages.tag(options.from());
    require(from);
    String to = wantedTo.isEmpty() ? other(from, "target") : wantedTo;
    require(to);
    if (from.equals(to)) {
      throw Languages.unclear(file, "source and target are both " + to, languages);
    }
    return new Direction(from, to);
  }

  private void emit(Unit unit, Direction direction, Consumer<Segment> sink) {
    var numbers = new HashMap<String, Integer>();
    String text = pick(unit, direction.from, direction.to).render(numbers);
    String translation = pick(unit, direction.to, direction.from).render(numbers);
    if (!text.isEmpty() || !translation.isEmpty()) {
      sink.accept(Segment.of(file, unit.line, unit.id, text, translation));
    }
  }

  private String source(Element root, String to) {
    Element header = root.child("header");
    String declared = Languages.tag(header == null ? "" : header.get("srclang"));
    if (!Languages.matches(declared, languages).isEmpty() && !Languages.related(declared, to)) {
      return declared;
    } else if (!to.isEmpty()) {
      require(to);
      return other(to, "source");
    } else if (languages.size() > 2) {
      throw Languages.unclear(file, "the source language is unclear", languages);
    }
    return languages.iterator().next();
  }

  /** The one language, regional variants and all, that is left when {@code taken} is set aside. */
  private String other(String taken, String side) {
    List<String> rest = languages.stream().filter(t -> !Languages.related(t, taken)).toList();
    if (rest.isEmpty() && languages.contains(taken)) {
      rest = languages.stream().filter(tag -> !tag.equals(taken)).toList();
    }
    for (String tag : rest) {
      if (rest.stream().allMatch(variant -> (variant + "-").startsWith(tag + "-"))) {
        return tag;
      }
    }
    String problem =
        rest.isEmpty()
            ? "there is no " + side + " language"
            : "the " + side + " language is unclear";
    throw Languages.unclear(file, problem, languages);
  }

  private void require(String language) {
    if (Languages.matches(language, languages).isEmpty()) {
      throw Languages.unclear(file, "there is no text in " + language, languages);
    }
  }

  private Inline pick(Unit unit, String language, String otherSide) {
    var tags = new ArrayList<>(unit.texts.keySet());
    tags.remove(otherSide);
    List<String> found = Languages.matches(language, tags);
    if (found.size() > 1) {
      throw Languages.unclear(file + ":" + unit.line, language + " is ambiguous here", found);
    }
    return found.isEmpty() ? Inline.EMPTY : unit.texts.getOrDefault(found.get(0), Inline.EMPTY);
  }
}
