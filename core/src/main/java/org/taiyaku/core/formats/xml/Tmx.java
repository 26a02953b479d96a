package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageTags;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * A TMX memory. Only all of its units tell its languages, so they are gathered first or, if they
 * are many, read a second time.
 */
final class Tmx {
  private static final int MAX_GATHERED = 2000;

  private record Unit(int line, String id, Map<String, Inline> texts) {}

  private record Direction(String from, String to, Segment.Metadata languages) {}

  private final InputFile input;
  private final String file;
  private final List<Unit> gathered = new ArrayList<>();
  // The first unit with each set of languages stands for the rest when they are checked.
  private final Map<Set<String>, Unit> kinds = new LinkedHashMap<>();
  private final Set<String> languages = new LinkedHashSet<>();
  private long count;

  private Tmx(InputFile input) {
    this.input = input;
    file = input.name();
  }

  /** A fault in any unit is found here, before the first segment is given. */
  static Records open(InputFile input) throws IOException {
    var tmx = new Tmx(input);
    try (var reader = XmlReader.open(input)) {
      for (Element unit; (unit = reader.next("tu")) != null; ) {
        tmx.add(unit);
      }
      Element root = reader.rest().root();
      if (!root.name().equals("tmx")) {
        throw new InputException(
            tmx.file, root.line(), "the root element is <" + root.name() + ">, not <tmx>");
      }
      return tmx.records(root, input.options());
    }
  }

  private void add(Element element) {
    Unit unit = unit(element);
    languages.addAll(unit.texts.keySet());
    kinds.putIfAbsent(unit.texts.keySet(), unit);
    if (++count <= MAX_GATHERED || !input.isRegular()) {
      gathered.add(unit);
    }
  }

  /** Of two variants in one language, the first counts. */
  private Unit unit(Element unit) {
    var texts = new LinkedHashMap<String, Inline>(4);
    for (Element variant : unit.children()) {
      if (variant.name().equals("tuv")) {
        String language = LanguageTags.tag(variant.first("xml:lang", "lang"));
        if (language.isEmpty()) {
          throw new InputException(file, variant.line(), "a <tuv> has no xml:lang");
        }
        texts.putIfAbsent(language, Inline.of(variant.child("seg")).detached());
      }
    }
    return new Unit(unit.line(), unit.get("tuid"), texts);
  }

  private Records records(Element root, Corpus.Options options) throws IOException {
    if (languages.isEmpty()) {
      return Records.of(List.of());
    }
    Direction direction = direction(root, options);
    for (Unit unit : kinds.values()) {
      pick(unit, direction.from, direction.to);
      pick(unit, direction.to, direction.from);
    }
    if (gathered.size() == count) {
      return Records.of(
          gathered.stream().map(unit -> segment(unit, direction)).filter(Tmx::hasText).toList());
    }
    gathered.clear();
    XmlReader reader = XmlReader.open(input);
    return new Records() {
      @Override
      public @Nullable Segment read() throws IOException {
        for (Element unit; (unit = reader.next("tu")) != null; ) {
          Segment segment = segment(unit(unit), direction);
          if (hasText(segment)) {
            return segment;
          }
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  private static boolean hasText(Segment segment) {
    return !segment.source().isEmpty() || !segment.target().isEmpty();
  }

  private Direction direction(Element root, Corpus.Options options) {
    String wantedTo = LanguageTags.tag(options.to());
    String from =
        options.from().isEmpty() ? source(root, wantedTo) : LanguageTags.tag(options.from());
    require(from);
    String to = wantedTo.isEmpty() ? other(from, "target") : wantedTo;
    require(to);
    if (from.equals(to)) {
      throw LanguageTags.unclear(file, "source and target are both " + to, languages);
    }
    return new Direction(
        from,
        to,
        Segment.Metadata.NONE.withLanguages(
            LanguageTags.canonical(from), LanguageTags.canonical(to)));
  }

  private Segment segment(Unit unit, Direction direction) {
    var numbers = new HashMap<String, Integer>();
    String text = pick(unit, direction.from, direction.to).render(numbers);
    String translation = pick(unit, direction.to, direction.from).render(numbers);
    return Segment.of(file, unit.line, unit.id, text, translation)
        .withMetadata(direction.languages);
  }

  private String source(Element root, String to) {
    Element header = root.child("header");
    String declared = LanguageTags.tag(header == null ? "" : header.get("srclang"));
    if (!LanguageTags.matches(declared, languages).isEmpty()
        && !LanguageTags.related(declared, to)) {
      return declared;
    } else if (!to.isEmpty()) {
      require(to);
      return other(to, "source");
    } else if (languages.size() > 2) {
      throw LanguageTags.unclear(file, "the source language is unclear", languages);
    }
    return languages.iterator().next();
  }

  /** The one language, regional variants and all, that is left when {@code taken} is set aside. */
  private String other(String taken, String side) {
    List<String> rest = languages.stream().filter(t -> !LanguageTags.related(t, taken)).toList();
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
    throw LanguageTags.unclear(file, problem, languages);
  }

  private void require(String language) {
    if (LanguageTags.matches(language, languages).isEmpty()) {
      throw LanguageTags.unclear(file, "there is no text in " + language, languages);
    }
  }

  private Inline pick(Unit unit, String language, String otherSide) {
    var tags = new ArrayList<>(unit.texts.keySet());
    tags.remove(otherSide);
    List<String> found = LanguageTags.matches(language, tags);
    if (found.size() > 1) {
      throw LanguageTags.unclear(file, unit.line, language + " is ambiguous here", found);
    }
    return found.isEmpty() ? Inline.EMPTY : unit.texts.getOrDefault(found.get(0), Inline.EMPTY);
  }
}
