package org.taiyaku.smt.search.hiero;

import java.util.List;
import org.taiyaku.smt.search.hiero.SynchronousRule.Gap;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;

/** A rule with its features weighed and its runs scored, once for all the spans that it fits. */
final class ScoredRule {
  final SynchronousRule rule;
  final double score;

  // One for each symbol of the target side.
  private final Fragment[] parts;
  // Where each gap is among them.
  private final int[] gaps = new int[2];

  ScoredRule(SynchronousRule rule, FragmentScorer scorer, double[] weights) {
    this.rule = rule;
    parts = new Fragment[rule.target().size()];
    for (int at = 0; at < parts.length; at++) {
      if (rule.target().get(at) instanceof Run run) {
        parts[at] = scorer.of(run.phrase());
      } else {
        gaps[rule.target().get(at) == Gap.X1 ? 0 : 1] = at;
      }
    }
    double sum = 0;
    for (HieroFeature feature : HieroFeature.values()) {
      sum += weights[feature.index] * rule.features().getOrDefault(feature, 0.0);
    }
    score = sum;
  }

  /** The target side with some items in its gaps. The next call overwrites it. */
  Fragment[] filledWith(List<ChartItem> fillers) {
    for (int n = 0; n < fillers.size(); n++) {
      parts[gaps[n]] = fillers.get(n).fragment;
    }
    return parts;
  }
}
