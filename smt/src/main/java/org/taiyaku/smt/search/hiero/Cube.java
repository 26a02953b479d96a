package org.taiyaku.smt.search.hiero;

import java.util.List;
import java.util.Queue;

/**
 * Every way to use one rule over one span: a grid with an axis for each gap, along which lie its
 * fillers, best first. Only the edge of what has been tried is ever made (Chiang 2007).
 */
final class Cube {
  /** A choice of fillers, scored but for how its parts' words read together. */
  final class Corner implements Comparable<Corner> {
    private final int first;
    private final int second;
    final List<ChartItem> fillers;
    private final double placed;

    /** A guess at the outlook of the item that it would make. */
    final double promise;

    private Corner(int first, int second) {
      this.first = first;
      this.second = second;
      fillers = fillers(first, second);
      Fragment[] parts = rule.filledWith(fillers);
      placed = shared + scorer.placed(parts);
      promise = placed + rest.of(parts) + scorer.seams(parts);
    }

    SynchronousRule rule() {
      return rule.rule;
    }

    /** The translation, scored in full. */
    Fragment make() {
      return scorer.concatenate(rule.filledWith(fillers), placed);
    }

    /** Only the first row goes on along the first axis, so no corner comes twice. */
    void addNeighbours(Queue<Corner> queue) {
      if (axes.size() == 2 && second + 1 < axes.get(1).size()) {
        queue.add(new Corner(first, second + 1));
      }
      if (!axes.isEmpty() && second == 0 && first + 1 < axes.get(0).size()) {
        queue.add(new Corner(first + 1, 0));
      }
    }

    @Override
    public int compareTo(Corner other) {
      return Double.compare(other.promise, promise);
    }
  }

  /** The corner of the best fillers. Its promise is −∞ if the rule would reorder placeholders. */
  final Corner best;

  private final ScoredRule rule;
  private final List<List<ChartItem>> axes;
  private final FragmentScorer scorer;
  private final RestCost rest;
  // The part of the score that is the same for all fillers.
  private final double shared;

  /** No axis may be empty. */
  Cube(ScoredRule rule, List<List<ChartItem>> axes, FragmentScorer scorer, RestCost rest) {
    this.rule = rule;
    this.axes = axes;
    this.scorer = scorer;
    this.rest = rest;
    shared = rule.score + scorer.order(rule.filledWith(fillers(0, 0)));
    best = new Corner(0, 0);
  }

  private List<ChartItem> fillers(int first, int second) {
    return switch (axes.size()) {
      case 0 -> List.of();
      case 1 -> List.of(axes.get(0).get(first));
      default -> List.of(axes.get(0).get(first), axes.get(1).get(second));
    };
  }
}
