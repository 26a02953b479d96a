package org.taiyaku.smt.search.hiero;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A translation of one span in the {@link Chart}, and a node of the forest that it leaves. */
final class ChartItem {
  final SynchronousRule rule;

  /** What fills the rule's gaps, in the source's order. */
  final List<ChartItem> fillers;

  final Fragment fragment;

  /** The score plus the rest cost. */
  final double outlook;

  /** The next best item of the span that has the same state. */
  @Nullable ChartItem rival;

  ChartItem(SynchronousRule rule, List<ChartItem> fillers, Fragment fragment, double outlook) {
    this.rule = rule;
    this.fillers = fillers;
    this.fragment = fragment;
    this.outlook = outlook;
  }
}
