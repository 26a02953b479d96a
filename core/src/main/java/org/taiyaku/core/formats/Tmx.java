package org.taiyaku.core.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.Xml.Element;

/** A TMX memory. Units are gathered first, because only all of them tell its languages. */
final class Tmx {
  private record Unit(int line, String id, Map<String, Inline> texts) {}

  private final String file;
  private final List<Unit> units = new ArrayList<>();
  private final Set<String> languages = new LinkedHashSet<>();

  Tmx(String file) {
    this.file = file;
  }

  /** Adds a tu. Of two variants in one language, the first counts. */
  void add(Element unit) {
    var texts = new LinkedHashMap<String, Inline>(4);
    for (Element variant : unit.children()) {
      if (variant.name().equals("tuv")) {
        String language = Languages.tag(variant.first("xml:lang", "lang"));
        if (language.isEmpty()) {
          throw new InputException(file, variant.line(), "a <tuv> has no xml:lang");
        }
        languages.add(language);
        texts.putIfAbsent(language, Inline.of(variant.child("seg")).detached());
      }
    }
    units.add(new Unit(unit.line(), unit.get("tuid"), texts));
  }

  List<Segment> segments(Element root, Corpus.Options options) {
    var segments = new ArrayList<Segment>();
    if (languages.isEmpty()) {
      return segments;
    }
    String wantedTo = Languages.tag(options.to());
    String from = options.from().isEmpty() ? source(root, wantedTo) : Languages.tag(options.from());
    require(from);
    String to = wantedTo.isEmpty() ? other(from, "target") : wantedTo;
    require(to);
    if (from.equals(to)) {
      throw Languages.unclear(file, "source and target are both " + to, languages);
    }
    for (Unit unit : units) {
      Inline source = pick(unit, from, to);
      Inline target = pick(unit, to, from);
      var numbers = new HashMap<String, Integer>();
      String text = source.render(numbers);
      String translation = target.render(numbers);
      if (!text.isEmpty() || !translation.isEmpty()) {
        segments.add(Segment.of(file, unit.line, unit.id, text, translation));
      }
    }
    return segments;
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
