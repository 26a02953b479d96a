package org.taiyaku.core.formats.xml;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Filler.Draft;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.xml.Xliff.Unit;
import org.taiyaku.core.formats.xml.Xml.Element;

/** Writes translations into an XLIFF file's own text. */
final class XliffFiller implements Format.Template {
  private static final String NOTE_AUTHOR = "taiyaku";

  private final XmlSource source;
  private final Element root;
  private final boolean version2;
  private final List<Unit> units;
  private final List<Unit> open;

  XliffFiller(InputFile input) throws IOException {
    source = XmlSource.read(input.bytes(), input.name());
    root = source.root();
    var xliff = new Xliff(root, input.name(), input.options());
    if (xliff.isReversed()) {
      throw LanguageChoice.reversed(input.name());
    }
    units = xliff.units();
    open = units.stream().filter(XliffFiller::isOpen).toList();
    version2 = root.get("version").startsWith("2");
  }

  private static boolean isOpen(Unit unit) {
    return Targets.isMissing(unit.segment()) && !unit.status().isSettled();
  }

  @Override
  public List<Segment> untranslated() {
    return open.stream().map(Unit::segment).toList();
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Targets.finishedOnlyIn(output, units.stream().map(Unit::segment).toList());
  }

  @Override
  public byte[] filled(List<Draft> drafts) {
    var chosen = new IdentityHashMap<Unit, Draft>();
    for (int n = 0; n < open.size(); n++) {
      if (!drafts.get(n).isBlank()) {
        chosen.put(open.get(n), drafts.get(n));
      }
    }
    var splices = new Splices(source.text());
    for (List<Unit> parts : grouped(units, Unit::outer)) {
      if (parts.stream().anyMatch(chosen::containsKey)) {
        new UnitFiller(parts, chosen, splices).fill();
      }
    }
    if (!chosen.isEmpty() && version2 && root.get("trgLang").isEmpty()) {
      source.set(root, splices, "trgLang", language(open.get(0)));
    }
    return splices.apply().getBytes(source.charset());
  }

  private static Collection<List<Unit>> grouped(List<Unit> units, Function<Unit, Element> by) {
    return units.stream()
        .collect(groupingBy(unit -> by.apply(unit).number(), LinkedHashMap::new, toList()))
        .values();
  }

  /** XLIFF 2 requires a target language once there are targets; "und" is BCP 47 for unknown. */
  private static String language(Unit unit) {
    String known = unit.segment().metadata().targetLanguage();
    return known.isEmpty() ? "und" : known;
  }

  /** Fills the segments of one trans-unit or unit. */
  private final class UnitFiller {
    private final List<Unit> parts;
    private final IdentityHashMap<Unit, Draft> chosen;
    private final Splices splices;
    // The sm and em markers that the unit's targets will have.
    private final Set<String> markers = new HashSet<>();

    UnitFiller(List<Unit> parts, IdentityHashMap<Unit, Draft> chosen, Splices splices) {
      this.parts = parts;
      this.chosen = chosen;
      this.splices = splices;
      for (Element holder : parts.get(0).outer().children()) {
        markersIn(holder.child("target")).forEach(marker -> markers.add(markerKey(marker)));
      }
      parts.stream()
          .filter(chosen::containsKey)
          .flatMap(part -> markersIn(part.source()).stream())
          .forEach(marker -> markers.add(markerKey(marker)));
    }

    void fill() {
      for (List<Unit> ofHolder : grouped(parts, part -> part.status().holder())) {
        ofHolder.stream()
            .filter(chosen::containsKey)
            .findFirst()
            .ifPresent(first -> write(ofHolder, first));
      }
      parts.stream().filter(chosen::containsKey).forEach(this::markForTrados);
      writeNote();
    }

    private Draft draft(Unit part) {
      return chosen.getOrDefault(part, Draft.of(""));
    }

    private void write(List<Unit> ofHolder, Unit first) {
      Element holder = first.status().holder();
      Element original = Objects.requireNonNull(holder.child("source"));
      Element old = first.status().target();
      String name = source.prefix(original) + "target";
      String tag = old == null ? "<" + name + ">" : source.startTag(old);
      if (original.get("xml:space").equals("preserve")) {
        tag = XmlSource.with(tag, "xml:space", "preserve");
      }
      if (first.inheritsLanguage()) {
        tag = XmlSource.with(tag, "xml:lang", language(first));
      }
      if (version2) {
        source.set(holder, splices, "state", "translated", "subState", "taiyaku:needs-review");
      } else {
        tag = XmlSource.with(tag, "state", "needs-review-translation");
        if (!draft(first).origin().isEmpty()
            || (old != null && !old.get("state-qualifier").isEmpty())) {
          String qualifier = isFromMemory(draft(first)) ? "tm-suggestion" : "mt-suggestion";
          tag = XmlSource.with(tag, "state-qualifier", qualifier);
        }
        markHolder(holder, draft(first));
      }
      String content =
          first.source().number() == original.number() ? content(first) : segmented(ofHolder);
      if (old != null) {
        splices.replace(
            source.span(old).start(), source.span(old).end(), tag + content + source.endTag(old));
      } else {
        int at = source.span(lastBeforeNotes(holder)).end();
        splices.replace(at, at, source.indent(original) + tag + content + "</" + name + ">");
      }
    }

    /** Withdraws any approval, in the standard's terms and in memoQ's and Phrase's. */
    private void markHolder(Element holder, Draft draft) {
      var changes = new ArrayList<String>();
      if (holder.get("approved").equals("yes")) {
        changes.addAll(List.of("approved", "no"));
      }
      if (!holder.get("mq:status").isEmpty()) {
        changes.addAll(
            List.of("mq:status", isFromMemory(draft) ? "Pretranslated" : "MachineTranslated"));
        changes.addAll(List.of("mq:percent", String.valueOf(draft.matchPercent())));
      }
      if (!holder.get("m:confirmed").isEmpty()) {
        changes.addAll(List.of("m:confirmed", "0"));
      }
      source.set(holder, splices, changes.toArray(String[]::new));
    }

    private void markForTrados(Unit part) {
      Element status = part.status().trados();
      if (status != null) {
        String origin = isFromMemory(draft(part)) ? "tm" : "mt";
        String percent = String.valueOf(draft(part).matchPercent());
        source.set(
            status,
            splices,
            "conf",
            "Draft",
            "origin",
            origin,
            "origin-system",
            XmlExport.TOOL,
            "percent",
            percent);
      }
    }

    /** The target with its empty segments filled or, if it has no markers, seg-source's layout. */
    private String segmented(List<Unit> ofHolder) {
      boolean fresh = ofHolder.get(0).target() == null;
      Element holder = ofHolder.get(0).status().holder();
      Element layout = Objects.requireNonNull(holder.child(fresh ? "seg-source" : "target"));
      int offset = source.span(layout).inside();
      var inside = new Splices(source.inside(layout));
      for (Unit part : ofHolder) {
        if (fresh || chosen.containsKey(part)) {
          Element marker = Objects.requireNonNullElse(part.target(), part.source());
          String content = chosen.containsKey(part) ? content(part) : "";
          inside.replace(
              source.span(marker).start() - offset,
              source.span(marker).end() - offset,
              source.startTag(marker) + content + source.endTag(marker));
        }
      }
      return inside.apply();
    }

    /** An annotation that runs on into another segment's target is kept, around the whole text. */
    private String content(Unit part) {
      var xml = new StringBuilder(new CodeWriter(source).markup(draft(part).text(), part.inline()));
      Set<String> own =
          markersIn(part.source()).stream().map(XliffFiller::markerKey).collect(toSet());
      for (Element marker : markersIn(part.source())) {
        boolean starts = marker.name().equals("sm");
        String partner = (starts ? "em" : "sm") + marker.first("id", "startRef");
        if (!own.contains(partner)
            && markers.contains(partner)
            && xml.indexOf(source.whole(marker)) < 0) {
          xml.insert(starts ? 0 : xml.length(), source.whole(marker));
        }
      }
      return xml.toString();
    }

    /** Notes are what every XLIFF editor shows beside a segment. One from an earlier fill goes. */
    private void writeNote() {
      String text =
          parts.stream()
              .filter(part -> !draft(part).note().isEmpty())
              .map(
                  part -> (parts.size() > 1 ? part.segment().id() + ": " : "") + draft(part).note())
              .collect(joining("; "));
      if (text.isEmpty()) {
        return;
      }
      Element outer = parts.get(0).outer();
      String prefix = source.prefix(outer);
      String role = version2 ? "category" : "from";
      String note =
          ("<" + prefix + "note " + role + "=\"" + NOTE_AUTHOR + "\">")
              + (XmlText.content(text, source.charset()) + "</" + prefix + "note>");
      Element notes = version2 ? outer.child("notes") : outer;
      if (notes == null) {
        Element first =
            outer.children().stream()
                .filter(e -> !e.name().startsWith(":"))
                .findFirst()
                .orElseThrow();
        int at = source.span(first).start();
        splices.replace(
            at,
            at,
            "<" + prefix + "notes>" + note + "</" + prefix + "notes>" + source.indent(first));
        return;
      }
      for (Element old : notes.children()) {
        if (parts.size() == 1 && old.name().equals("note") && old.get(role).equals(NOTE_AUTHOR)) {
          splices.replace(source.span(old).start(), source.span(old).end(), note);
          return;
        }
      }
      if (version2) {
        source.append(notes, note, splices);
      } else {
        Element before = lastBeforeNotes(outer);
        splices.replace(
            source.span(before).end(), source.span(before).end(), source.indent(before) + note);
      }
    }
  }

  private static Element lastBeforeNotes(Element holder) {
    return Stream.of("target", "seg-source", "source")
        .map(holder::child)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFromMemory(Draft draft) {
    return draft.origin().equals(Draft.MEMORY);
  }

  private static List<Element> markersIn(@Nullable Element parent) {
    return parent == null
        ? List.of()
        : parent.descendants().filter(e -> e.name().matches("[se]m")).toList();
  }

  private static String markerKey(Element marker) {
    return marker.name() + marker.first("id", "startRef");
  }
}
