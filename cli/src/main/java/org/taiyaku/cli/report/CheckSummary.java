package org.taiyaku.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import org.taiyaku.core.Finding;

/** How many segments of each kind a check has met. */
public final class CheckSummary {
  public long segments;
  long flagged;
  long accepted;
  long untranslated;
  public long unjudged;
  public long unchecked;

  /** The segments with an open finding of each kind. */
  final Map<Finding.Kind, Long> kinds = new EnumMap<>(Finding.Kind.class);

  public void add(CheckedSegment checked) {
    segments++;
    flagged += checked.isFlagged() ? 1 : 0;
    accepted += checked.isAccepted() ? 1 : 0;
    untranslated += checked.isUntranslated() ? 1 : 0;
    unjudged += checked.isUnjudged() ? 1 : 0;
    unchecked += checked.whyUnchecked().isPresent() ? 1 : 0;
    checked.open().stream()
        .map(Finding::kind)
        .distinct()
        .forEach(kind -> kinds.merge(kind, 1L, Long::sum));
  }

  /** Such as "omission 3, number 1". */
  String byKind() {
    return kinds.entrySet().stream()
        .map(count -> count.getKey() + " " + count.getValue())
        .collect(joining(", "));
  }

  @Override
  public String toString() {
    return flagged
        + " of "
        + segments
        + " segments flagged"
        + (accepted > 0 ? ", " + accepted + " more accepted" : "")
        + (untranslated > 0 ? ", " + untranslated + " untranslated" : "")
        + (unjudged > 0 ? ", " + unjudged + " unjudged" : "")
        + (unchecked > 0 ? ", " + unchecked + " not checked" : "");
  }
}
