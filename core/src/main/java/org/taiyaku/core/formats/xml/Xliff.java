package org.taiyaku.core.formats.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.Annotations;
import org.taiyaku.core.formats.base.ControlCodes;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.text.Words;

/** XLIFF 1.x and 2.x: one segment for each translatable trans-unit or segment. */
final class Xliff {
  /**
   * A segment and its elements.
   *
   * @param outer the trans-unit or unit
   * @param source the source element or, in a trans-unit that is cut into segments, one of its mrk
   * @param target the same for the target
   * @param inline the source's text and codes
   * @param inheritsLanguage whether an outer element has xml:lang, which a new target would take on
   */
  record Unit(
      Element outer,
      Element source,
      @Nullable Element target,
      Inline inline,
      XliffStatus status,
      boolean inheritsLanguage,
      Segment segment) {}

  /** What an element has from those around it. */
  private record Inherited(boolean translate, boolean language) {
    Inherited into(Element element) {
      String own = element.get("translate");
      return new Inherited(
          own.isEmpty() ? translate : !own.equals("no"),
          language || !element.get("xml:lang").isEmpty());
    }
  }

  private final String file;
  private final List<Unit> units = new ArrayList<>();
  private boolean reversed;
  // These describe the file element that is being read.
  private Segment.Metadata languages = Segment.Metadata.NONE;
  private Map<String, Element> phases = Map.of();
  private boolean exported;

  Xliff(Element root, String file, Corpus.Options options) {
    this.file = file;
    root.require("xliff", file);
    String from = LanguageChoice.tag(options.from());
    String to = LanguageChoice.tag(options.to());
    List<Element> parts = root.children().stream().filter(e -> e.name().equals("file")).toList();
    var chosen = parts.stream().filter(part -> fits(root, part, from, to)).toList();
    if (chosen.isEmpty()) {
      chosen = parts.stream().filter(part -> fits(root, part, to, from)).toList();
      reversed = !chosen.isEmpty();
    }
    if (chosen.isEmpty() && !parts.isEmpty()) {
      throw LanguageChoice.unclear(file, "those languages are not in it", directions(root, parts));
    }
    List<String> targets =
        chosen.stream().map(part -> target(root, part)).filter(t -> !t.isEmpty()).toList();
    if (targets.stream().anyMatch(tag -> !LanguageChoice.related(tag, targets.get(0)))) {
      throw LanguageChoice.unclear(file, "the target language is unclear", directions(root, parts));
    }
    for (Element part : chosen) {
      languages =
          Segment.Metadata.NONE.withLanguages(
              LanguageChoice.firstKnown(source(root, part), reversed ? to : from),
              LanguageChoice.firstKnown(target(root, part), reversed ? from : to));
      exported = part.get("tool-id").equals(XmlExport.TOOL);
      phases = new HashMap<>();
      for (Element header : part.children("header")) {
        header
            .descendants()
            .filter(e -> e.name().equals("phase"))
            .forEach(e -> phases.put(e.get("phase-name"), e));
      }
      visit(part, new Inherited(true, false).into(root));
    }
  }

  private static boolean fits(Element root, Element part, String from, String to) {
    return fits(source(root, part), from) && fits(target(root, part), to);
  }

  private static boolean fits(String declared, String wanted) {
    return LanguageChoice.canonical(declared).isEmpty()
        || wanted.isEmpty()
        || LanguageChoice.related(declared, wanted);
  }

  private static String source(Element root, Element part) {
    return LanguageChoice.tag(root.get("srcLang") + part.get("source-language"));
  }

  private static String target(Element root, Element part) {
    return LanguageChoice.tag(root.get("trgLang") + part.get("target-language"));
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

  private void visit(Element element, Inherited outer) {
    Inherited inherited = outer.into(element);
    switch (element.name()) {
      case "file", "body", "group", "bin-unit" ->
          element.children().forEach(child -> visit(child, inherited));
      case "trans-unit" -> {
        if (inherited.translate) {
          new UnitReader(element, inherited).readTransUnit();
        }
      }
      case "unit" -> new UnitReader(element, inherited).readSegments();
      default -> {}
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

  /** Reads one trans-unit or unit. */
  private final class UnitReader {
    private final Element outer;
    private final Inherited inherited;
    private final Inline.Protection inSources;
    private final Inline.Protection inTargets;
    private final Map<String, String> contexts = new HashMap<>();

    UnitReader(Element outer, Inherited inherited) {
      this.outer = outer;
      this.inherited = inherited;
      inSources = new Inline.Protection(!inherited.translate);
      inTargets = new Inline.Protection(!inherited.translate);
      for (Element group : outer.children("context-group")) {
        group.children().forEach(e -> contexts.putIfAbsent(e.get("context-type"), e.text()));
      }
    }

    void readSegments() {
      int count = outer.children("segment").size();
      boolean wanted = inherited.translate || Inline.unlocksText(outer);
      int number = 0;
      for (Element holder : wanted ? outer.children() : List.<Element>of()) {
        if (holder.name().equals("segment")) {
          number++;
          String own = holder.get("id").isEmpty() ? String.valueOf(number) : holder.get("id");
          addWhole(holder, outer.get("id") + (count == 1 ? "" : "/" + own));
        } else if (holder.name().equals("ignorable")) {
          // A protected span may start or end here.
          Inline.of(holder.child("source"), inSources);
          Inline.of(holder.child("target"), inTargets);
        }
      }
    }

    /** Segments pair up if the target has every marker of seg-source, or is still to be written. */
    void readTransUnit() {
      String id = outer.first("id", "resname");
      Element target = outer.child("target");
      Map<String, Element> sources = markers(outer.child("seg-source"));
      Map<String, Element> targets = markers(target);
      boolean paired = targets.keySet().equals(sources.keySet());
      if (sources.isEmpty() || !(paired || target == null || Words.isBlank(target.text()))) {
        addWhole(outer, id);
        return;
      }
      sources.forEach(
          (mid, source) ->
              add(
                  XliffStatus.of(outer, mid),
                  sources.size() == 1 ? id : id + "/" + mid,
                  source,
                  paired ? targets.get(mid) : null));
    }

    private void addWhole(Element holder, String id) {
      Element source = holder.child("source");
      if (source == null) {
        throw new InputException(file, holder.line(), "a <" + holder.name() + "> has no <source>");
      }
      add(XliffStatus.of(holder, ""), id, source, holder.child("target"));
    }

    private void add(XliffStatus status, String id, Element source, @Nullable Element target) {
      Inline inline = Inline.of(source, inSources);
      var numbers = new HashMap<String, Integer>();
      String text = inline.render(numbers);
      String translation = Inline.of(target, inTargets).render(numbers);
      if (!inherited.translate && inline.texts().stream().allMatch(Words::isBlank)) {
        return;
      }
      String kept = status.isUnstarted() && translation.equals(text) ? "" : translation;
      Segment segment =
          Segment.of(file, status.holder().line(), id, text, kept).withMetadata(languages);
      segment = exported ? asExported(segment) : segment.withMetadata(metadata(status));
      boolean language = inherited.into(status.holder()).language;
      units.add(
          new Unit(
              outer,
              source,
              target,
              inline,
              status,
              language,
              segment.withReview(status.needsReview())));
    }

    private Segment.Metadata metadata(XliffStatus status) {
      String context =
          Stream.of("x-context", "x-gettext-msgctxt", "x-po-msgctxt", "x-qt-context")
              .map(type -> contexts.getOrDefault(type, ""))
              .filter(value -> !value.isEmpty())
              .findFirst()
              .orElse(outer.first("resname", "name"));
      return status.provenance(languages.withContext(context), phases);
    }

    private Segment asExported(Segment segment) {
      return Annotations.apply(
          segment.withTexts(
              ControlCodes.unescape(segment.source()), ControlCodes.unescape(segment.target())),
          name -> ControlCodes.unescape(contexts.getOrDefault("x-" + name, "")));
    }
  }
}
