package org.taiyaku.cli;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The worst findings so far. With a limit, it holds no more than that many. */
final class Ranking {
  private static final Comparator<Finding> WORST_FIRST =
      Comparator.<Finding>comparingDouble(finding -> -finding.check().score())
          .thenComparingLong(finding -> finding.segment().line());

  private final PriorityQueue<Finding> kept = new PriorityQueue<>(WORST_FIRST.reversed());
  private final int limit;

  Ranking(@Nullable Integer limit) {
    this.limit = limit == null ? Integer.MAX_VALUE : limit;
  }

  void add(Finding finding) {
    kept.add(finding);
    if (kept.size() > limit) {
      kept.remove();
    }
  }

  List<Finding> worstFirst() {
    return kept.stream().sorted(WORST_FIRST).toList();
  }
}
