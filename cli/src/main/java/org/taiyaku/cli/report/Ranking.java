package org.taiyaku.cli.report;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The worst findings so far. With a limit, it holds no more than that many. */
final class Ranking {
  private static final Comparator<CheckedSegment> WORST_FIRST =
      Comparator.<CheckedSegment, Boolean>comparing(checked -> !checked.isRanked())
          .thenComparingDouble(checked -> -checked.score())
          .thenComparing(checked -> checked.segment().file())
          .thenComparingLong(checked -> checked.segment().line());

  private final PriorityQueue<CheckedSegment> kept = new PriorityQueue<>(WORST_FIRST.reversed());
  private final int limit;

  Ranking(@Nullable Integer limit) {
    this.limit = limit == null ? Integer.MAX_VALUE : limit;
  }

  void add(CheckedSegment checked) {
    kept.add(checked);
    if (kept.size() > limit) {
      kept.remove();
    }
  }

  List<CheckedSegment> worstFirst() {
    return kept.stream().sorted(WORST_FIRST).toList();
  }
}
