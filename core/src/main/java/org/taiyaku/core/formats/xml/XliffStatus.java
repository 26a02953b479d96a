package org.taiyaku.core.formats.xml;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.xml.Xml.Element;

/**
 * How far an XLIFF segment has come, by the standard's attributes and by those of Trados (sdl),
 * memoQ (mq) and Phrase (m).
 *
 * @param holder the trans-unit or segment
 * @param target the holder's target element
 * @param trados the sdl:seg element that describes this segment
 */
record XliffStatus(Element holder, @Nullable Element target, @Nullable Element trados) {
  private static final Set<String> UNSTARTED = Set.of("new", "needs-translation", "initial");
  private static final Set<String> SIGNED_OFF = Set.of("final", "signed-off", "reviewed");
  private static final Pattern MEMOQ_CONFIRMED =
      Pattern.compile(".*Confirmed|Proofread|Ackk?nowledged");
  private static final DateTimeFormatter TRADOS_DATE =
      DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT);

  /** {@code marker} is the mid of a segment of seg-source, or empty. */
  static XliffStatus of(Element holder, String marker) {
    Element definitions = holder.child(":seg-defs");
    Element trados = null;
    for (Element one : definitions == null ? List.<Element>of() : definitions.children()) {
      if (marker.isEmpty() || one.get("id").equals(marker.replace("_x0020_", " "))) {
        trados = one;
      }
    }
    return new XliffStatus(holder, holder.child("target"), trados);
  }

  private String state() {
    return holder.get("state") + ofTarget("state");
  }

  private String ofTarget(String attribute) {
    return target == null ? "" : target.get(attribute);
  }

  /** Whether no one has begun. Many tools then put a copy of the source into the target. */
  boolean isUnstarted() {
    if (trados != null) {
      return trados.get("conf").isEmpty() || trados.get("conf").equals("Unspecified");
    }
    return UNSTARTED.contains(state()) || holder.prefixed("status").equals("NotStarted");
  }

  /** Whether the target is no finished translation of the source. Trados knows each segment's. */
  boolean needsReview() {
    if (trados != null) {
      return !trados.get("conf").equals("Translated") && !trados.get("conf").startsWith("Approved");
    }
    String memoq = holder.get("mq:status");
    return isUnstarted()
        || (state() + holder.get("subState")).contains("needs-")
        || ofTarget("state-qualifier").startsWith("rejected-")
        || ofTarget("equiv-trans").equals("no")
        || !(memoq.isEmpty() || MEMOQ_CONFIRMED.matcher(memoq).matches())
        || holder.get("m:confirmed").equals("0");
  }

  /** Whether the target must stay as it is even if empty: it is locked, or empty on purpose. */
  boolean isSettled() {
    if (trados != null) {
      return trados.get("locked").equals("true") || trados.get("conf").startsWith("Approved");
    }
    return List.of("locked", "true").contains(holder.prefixed("locked"))
        || (target != null && SIGNED_OFF.contains(state()))
        || ofTarget("equiv-trans").equals("no")
        || MEMOQ_CONFIRMED.matcher(holder.get("mq:status")).matches();
  }

  /** Adds who translated it, when and how. {@code phases} are those of the file's header. */
  Segment.Metadata provenance(Segment.Metadata known, Map<String, Element> phases) {
    if (trados != null) {
      return known.withProvenance(
          tradosValue("last_modified_by", "created_by"),
          isoDate(tradosValue("modified_on", "created_on")),
          trados.get("origin"));
    }
    Element phase =
        phases.getOrDefault(ofTarget("phase-name"), phases.get(holder.get("phase-name")));
    String origin = holder.get("m:trans-origin").replace("null", "");
    return known.withProvenance(
        phase == null ? holder.get("mq:lastchanginguser") : phase.get("contact-name"),
        phase == null ? holder.get("mq:lastchangedtimestamp") : phase.get("date"),
        origin.isEmpty() ? ofTarget("state-qualifier") : origin);
  }

  private String tradosValue(String... keys) {
    for (String key : keys) {
      for (Element value : Objects.requireNonNull(trados).children()) {
        if (value.get("key").equals(key)) {
          return value.text();
        }
      }
    }
    return "";
  }

  private static String isoDate(String written) {
    try {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
          LocalDateTime.parse(written, TRADOS_DATE));
    } catch (DateTimeException e) {
      return written;
    }
  }
}
