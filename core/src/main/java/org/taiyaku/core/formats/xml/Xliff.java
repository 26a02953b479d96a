package org.taiyaku.core.formats.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageTags;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.text.Words;

/** XLIFF 1.x and 2.x: one segment for each translatable trans-unit or segment. */
final class Xliff {
  /**
   * {@code holder} is the trans-unit or segment element. In a trans-unit that is cut into segments,
   * {@code source} and {@code target} are the mrk elements of one of them.
   */
  record Unit(Element holder, Element source, @Nullable Element target, Segment segment) {}

  private final String file;
  private final List<Unit> units = new ArrayList<>();
  private boolean reversed;
  private Segment.Metadata languages = Segment.Metadata.NONE;

  Xliff(Element root, String file, Corpus.Options options) {
    this.file = file;
    if (!root.name().equals("xliff")) {
      throw new InputException(
          file, root.line(), "the root element is <" + root.name() + ">, not <xliff>");
    }
    String from = LanguageTags.tag(options.from());
    String to = LanguageTags.tag(options.to());
    List<Element> parts = root.children().stream().filter(e -> e.name().equals("file")).toList();
    var chosen = parts.stream().filter(part -> fits(root, part, from, to)).toList();
    if (chosen.isEmpty()) {
      chosen = parts.stream().filter(part -> fits(root, part, to, from)).toList();
      reversed = !chosen.isEmpty();
    }
    if (chosen.isEmpty() && !parts.isEmpty()) {
      throw LanguageTags.unclear(file, "those languages are not in it", directions(root, parts));
    }
    List<String> targets =
        chosen.stream().map(part -> target(root, part)).filter(t -> !t.isEmpty()).toList();
    if (targets.stream().anyMatch(tag -> !LanguageTags.related(tag, targets.get(0)))) {
      throw LanguageTags.unclear(file, "the target language is unclear", directions(root, parts));
    }
    for (Element part : chosen) {
      languages =
          Segment.Metadata.NONE.withLanguages(
              LanguageTags.canonical(source(root, part)),
              LanguageTags.canonical(target(root, part)));
      visit(part, true);
    }
  }

  private static boolean fits(Element root, Element part, String from, String to) {
    return fits(source(root, part), from) && fits(target(root, part), to);
  }

  private static boolean fits(String declared, String wanted) {
    return declared.isEmpty() || wanted.isEmpty() || LanguageTags.related(declared, wanted);
  }

  private static String source(Element root, Element part) {
    return LanguageTags.tag(root.get("srcLang") + part.get("source-language"));
  }

  private static String target(Element root, Element part) {
    return LanguageTags.tag(root.get("trgLang") + part.get("target-language"));
  }

  private static List<String> directions(Element root, List<Element> parts) {
    var directions = new LinkedHashSet<String>();
    parts.forEach(part -> directions.add(source(root, part) + " to " + target(root, part)));
    return List.copyOf(directions);
  }

  List<Unit> units() {
    return units;
  }

  /** Whether the options ask for the file's target language as the source. */
  boolean isReversed() {
    return reversed;
  }

  List<Segment> segments() {
    return units.stream().map(Unit::segment).map(s -> reversed ? s.reversed() : s).toList();
  }

  private void visit(Element element, boolean inherited) {
    String translate = element.get("translate");
    boolean wanted = translate.isEmpty() ? inherited : !translate.equals("no");
    switch (element.name()) {
      case "file", "body", "group", "bin-unit" -> element.children().forEach(e -> visit(e, wanted));
      case "trans-unit" -> {
        if (wanted) {
          addTransUnit(element, element.first("id", "resname"));
        }
      }
      case "unit" -> {
        var segments = element.children().stream().filter(e -> e.name().equals("segment")).toList();
        for (int i = 0; wanted && i < segments.size(); i++) {
          String own = segments.get(i).get("id");
          String part =
              segments.size() == 1 ? "" : "/" + (own.isEmpty() ? String.valueOf(i + 1) : own);
          add(segments.get(i), element.get("id") + part);
        }
      }
      default -> {}
    }
  }

  /** Segments pair up if the target has every marker of seg-source, or is still to be written. */
  private void addTransUnit(Element holder, String id) {
    Element target = holder.child("target");
    Map<String, Element> sources = markers(holder.child("seg-source"));
    Map<String, Element> targets = markers(target);
    boolean paired = targets.keySet().equals(sources.keySet());
    if (sources.isEmpty() || !(paired || target == null || Words.isBlank(target.text()))) {
      add(holder, id);
    } else {
      sources.forEach(
          (mid, source) ->
              add(
                  holder,
                  sources.size() == 1 ? id : id + "/" + mid,
                  source,
                  paired ? targets.get(mid) : null));
    }
  }

  /** The segment markers under an element, by their ids, in order. */
  private static Map<String, Element> markers(@Nullable Element parent) {
    var markers = new LinkedHashMap<String, Element>();
    for (Element child : parent == null ? List.<Element>of() : parent.children()) {
      if (child.name().equals("mrk") && child.get("mtype").equals("seg")) {
        String mid = child.get("mid");
        markers.put(
            mid.isEmpty() || markers.containsKey(mid) ? "#" + (markers.size() + 1) : mid, child);
      } else {
        markers.putAll(markers(child));
      }
    }
    return markers;
  }

  private void add(Element holder, String id) {
    Element source = holder.child("source");
    if (source == null) {
      throw new InputException(file, holder.line(), "a <" + holder.name() + "> has no <source>");
    }
    add(holder, id, source, holder.child("target"));
  }

  private void add(Element holder, String id, Element source, @Nullable Element target) {
    Element whole = holder.child("target");
    var numbers = new HashMap<String, Integer>();
    String text = Inline.of(source).render(numbers);
    String translation = Inline.of(target).render(numbers);
    String state = holder.get("state") + (whole == null ? "" : whole.get("state"));
    boolean fresh = List.of("new", "needs-translation", "initial").contains(state);
    boolean doubtful = fresh || (state + holder.get("subState")).contains("needs-");
    // Many tools put a copy of the source into a target that awaits translation.
    String kept = fresh && translation.equals(text) ? "" : translation;
    Segment segment =
        Segment.of(file, holder.line(), id, text, kept)
            .withReview(doubtful)
            .withMetadata(languages);
    units.add(new Unit(holder, source, target, segment));
  }
}
