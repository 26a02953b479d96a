package org.taiyaku.smt.decode;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;

/** Steepest ascent: applies the best improving edit until there is none. */
final class Climber {
  // Scores this close are ties, which the earlier edit wins. So rounding decides nothing.
  static final double TIE = 1e-6;

  private final boolean fullRescoring;
  private final Workers workers;
  private final Set<Draft> visited = new HashSet<>();

  /** Scores edits by their difference or, to check and to time that, by full rescoring. */
  Climber(boolean fullRescoring, Workers workers) {
    this.fullRescoring = fullRescoring;
    this.workers = workers;
  }

  /** Climbs to a local optimum, or stops on joining the path of one of its earlier climbs. */
  Trail climb(Trail start) {
    return climb(start, List.of(Operator.values()));
  }

  /** The same with only some operators. */
  Trail climb(Trail start, List<Operator> operators) {
    Trail trail = start;
    while (visited.add(trail.draft())) {
      workers.checkCancelled();
      Trail next = bestStep(trail, operators);
      if (next == null) {
        break;
      }
      trail = next;
    }
    return trail;
  }

  /** The best improving step by any of some operators, if there is one. */
  @Nullable Trail bestStep(Trail trail, List<Operator> operators) {
    var best = new Best(trail.draft());
    var neighbourhood = new Neighbourhood(trail.draft(), best::consider);
    Trail result = null;
    for (Operator operator : operators) {
      double before = best.score;
      neighbourhood.visit(operator);
      if (best.score > before) {
        result = trail.then(operator.label(), best.draft);
      }
    }
    return result;
  }

  /** Offers a list every neighbour of a draft that can enter it and scores below a ceiling. */
  static void offerNeighbours(Trail trail, double ceiling, Shortlist list) {
    for (Operator operator : Operator.values()) {
      new Neighbourhood(
              trail.draft(),
              edit -> {
                double score = edit.scoreIfAbove(list.threshold());
                if (score > list.threshold() && score < ceiling - TIE) {
                  Draft draft = edit.apply();
                  if (draft.keepsOrder()) {
                    list.offer(trail.then(operator.label(), draft));
                  }
                }
              })
          .visit(operator);
    }
  }

  private final class Best {
    // Weights can make some cycle of inserted words pay, and a climb must end all the same.
    final int longest;
    Draft draft;
    double score;

    Best(Draft start) {
      draft = start;
      score = start.score;
      longest = Math.max(start.size, 3 * start.scorer.length + 6);
    }

    void consider(Edit edit) {
      double candidate = fullRescoring ? edit.rescore() : edit.scoreIfAbove(score + TIE);
      if (candidate > score + TIE && edit.size() <= longest) {
        Draft edited = edit.apply();
        if (edited.keepsOrder()) {
          draft = edited;
          score = candidate;
        }
      }
    }
  }
}
