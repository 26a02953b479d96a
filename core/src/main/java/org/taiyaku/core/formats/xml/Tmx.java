package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.Annotations;
import org.taiyaku.core.formats.base.ControlCodes;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * A TMX memory. Only all of its units tell its languages, so they are gathered first or, if they
 * are many, read a second time.
 */
final class Tmx {
  private static final int MAX_GATHERED = 2000;

  private static final Pattern DATE =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)Z");

  /** A tuv. Its fields are named as {@link Annotations} has them, and override its unit's. */
  private record Variant(Inline text, Map<String, String> fields) {
    static final Variant NONE = new Variant(Inline.EMPTY, Map.of());
  }

  private record Unit(int line, Map<String, String> fields, Map<String, Variant> texts) {}

  private record Direction(String from, String to, Segment.Metadata languages) {}

  private final InputFile input;
  private final String file;
  private final List<Unit> gathered = new ArrayList<>();
  // The first unit with each set of languages stands for the rest when they are checked.
  private final Map<Set<String>, Unit> kinds = new LinkedHashMap<>();
  private final Set<String> languages = new LinkedHashSet<>();
  private long count;
  private String firstUnitsSource = "";
  private boolean exported;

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
      root.require("tmx", tmx.file);
      return tmx.records(root, input.options());
    }
  }

  private void add(Element element) {
    Unit unit = unit(element);
    if (firstUnitsSource.isEmpty() && !element.get("srclang").equals("*all*")) {
      firstUnitsSource = LanguageChoice.tag(element.get("srclang"));
    }
    languages.addAll(unit.texts.keySet());
    kinds.putIfAbsent(unit.texts.keySet(), unit);
    if (++count <= MAX_GATHERED || !input.isRegular()) {
      gathered.add(unit);
    }
  }

  /** Of two variants in one language, the first that has text counts. */
  private Unit unit(Element unit) {
    var texts = new LinkedHashMap<String, Variant>(4);
    for (Element variant : unit.children()) {
      if (variant.name().equals("tuv")) {
        String language = LanguageChoice.tag(variant.first("xml:lang", "lang"));
        if (language.isEmpty()) {
          throw new InputException(file, variant.line(), "a <tuv> has no xml:lang");
        }
        texts.merge(
            language,
            new Variant(Inline.of(variant.child("seg")).detached(), fields(variant)),
            (first, later) -> first.text.isBlank() ? later : first);
      }
    }
    return new Unit(unit.line(), fields(unit), texts);
  }

  private static Map<String, String> fields(Element element) {
    var fields = new HashMap<String, String>();
    fields.put("id", element.get("tuid"));
    fields.put("author", element.first("changeid", "creationid"));
    String date = element.first("changedate", "creationdate");
    fields.put("date", date.isEmpty() ? "" : DATE.matcher(date).replaceFirst("$1-$2-$3T$4:$5:$6Z"));
    fields.put("origin", element.get("creationtool"));
    for (Element property : element.children("prop")) {
      // Trados's x-Context is a pair of hashes, so only its x-Origin is taken.
      String name = property.get("type").replace("Origin", "origin").replaceFirst("^x-", "");
      if (Annotations.NAMES.contains(name)
          && !(name.equals("id") && element.attributes().containsKey("tuid"))) {
        fields.put(name, property.text());
      }
    }
    fields.values().removeIf(String::isEmpty);
    return Map.copyOf(fields);
  }

  private Records records(Element root, Corpus.Options options) throws IOException {
    if (languages.isEmpty()) {
      return Records.of(List.of());
    }
    exported = header(root, "creationtool").equals(XmlExport.TOOL);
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
    String wantedTo = LanguageChoice.tag(options.to());
    String from =
        options.from().isEmpty() ? source(root, wantedTo) : LanguageChoice.tag(options.from());
    require(from);
    String to = wantedTo.isEmpty() ? other(from, "target") : wantedTo;
    require(to);
    if (from.equals(to)) {
      throw LanguageChoice.unclear(file, "source and target are both " + to, languages);
    }
    return new Direction(
        from,
        to,
        Segment.Metadata.NONE.withLanguages(
            LanguageChoice.canonical(from), LanguageChoice.canonical(to)));
  }

  private Segment segment(Unit unit, Direction direction) {
    var numbers = new HashMap<String, Integer>();
    Variant target = pick(unit, direction.to, direction.from);
    String text = pick(unit, direction.from, direction.to).text.render(numbers);
    Segment segment =
        Segment.of(file, unit.line, "", plain(text), plain(target.text.render(numbers)))
            .withMetadata(direction.languages);
    return Annotations.apply(
        segment,
        name -> plain(target.fields.getOrDefault(name, unit.fields.getOrDefault(name, ""))));
  }

  private String plain(String written) {
    return exported ? ControlCodes.unescape(written) : written;
  }

  private static String header(Element root, String attribute) {
    Element header = root.child("header");
    return header == null ? "" : header.get(attribute);
  }

  private String source(Element root, String to) {
    String declared = LanguageChoice.tag(header(root, "srclang"));
    declared = LanguageChoice.matches(declared, languages).isEmpty() ? firstUnitsSource : declared;
    if (!LanguageChoice.matches(declared, languages).isEmpty()
        && !LanguageChoice.related(declared, to)) {
      return declared;
    } else if (!to.isEmpty()) {
      require(to);
      return other(to, "source");
    } else if (languages.size() > 2) {
      throw LanguageChoice.unclear(file, "the source language is unclear", languages);
    }
    return languages.iterator().next();
  }

  /** The one language, regional variants and all, that is left when {@code taken} is set aside. */
  private String other(String taken, String side) {
    List<String> rest = languages.stream().filter(t -> !LanguageChoice.related(t, taken)).toList();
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
    throw LanguageChoice.unclear(file, problem, languages);
  }

  private void require(String language) {
    if (LanguageChoice.matches(language, languages).isEmpty()) {
      throw LanguageChoice.unclear(file, "there is no text in " + language, languages);
    }
  }

  private Variant pick(Unit unit, String language, String otherSide) {
    var tags = new ArrayList<>(unit.texts.keySet());
    tags.remove(otherSide);
    List<String> found = LanguageChoice.matches(language, tags);
    if (found.size() > 1) {
      throw LanguageChoice.unclear(file, unit.line, language + " is ambiguous here", found);
    }
    return found.isEmpty() ? Variant.NONE : unit.texts.getOrDefault(found.get(0), Variant.NONE);
  }
}
