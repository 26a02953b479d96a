package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.taiyaku.smt.search.hiero.Cube.Corner;

/** The {@link Cube}s of one span, searched together from their best corners (Chiang 2007). */
final class CubePruning {
  private final FragmentScorer scorer;
  private final RestCost rest;
  private final List<Corner> corners = new ArrayList<>();

  CubePruning(FragmentScorer scorer, RestCost rest) {
    this.scorer = scorer;
    this.rest = rest;
  }

  /** Adds a rule, with the items that may fill each of its gaps. */
  void add(ScoredRule rule, List<List<ChartItem>> axes) {
    for (int n = 0; n < axes.size(); n++) {
      if (axes.get(n).isEmpty()) {
        return;
      }
    }
    Corner best = new Cube(rule, axes, scorer, rest).best;
    if (best.promise > Double.NEGATIVE_INFINITY) {
      corners.add(best);
    }
  }

  /**
   * Scores the most promising corners in full, and gives their items best first.
   *
   * @param isComplete whether they end the translation
   */
  List<ChartItem> tryBest(int tries, boolean isComplete) {
    var queue = new PriorityQueue<>(corners);
    var tried = new ArrayList<ChartItem>();
    while (!queue.isEmpty() && tried.size() < tries) {
      Corner corner = queue.remove();
      corner.addNeighbours(queue);
      Fragment made = corner.make();
      if (!isComplete || scorer.finish(made)) {
        double outlook = made.score + (isComplete ? 0 : rest.of(made));
        tried.add(new ChartItem(corner.rule(), corner.fillers, made, outlook));
      }
    }
    tried.sort((a, b) -> Double.compare(b.outlook, a.outlook));
    return tried;
  }
}
