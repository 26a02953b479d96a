package org.taiyaku.smt.search.climb;

import static org.taiyaku.smt.score.ScoredDraft.TIE;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.search.BestTrails;
import org.taiyaku.smt.search.Trail;

/** Steepest ascent: applies the best improving edit until there is none. */
final class Climber {
  private final boolean fullRescoring;
  private final Workers workers;
  private final Set<ScoredDraft> visited = new HashSet<>();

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
  static void offerNeighbours(Trail trail, double ceiling, BestTrails list) {
    for (Operator operator : Operator.values()) {
      new Neighbourhood(
              trail.draft(),
              edit -> {
                double score = edit.scoreIfAbove(list.threshold());
                if (score > list.threshold() && score < ceiling - TIE) {
                  ScoredDraft draft = edit.apply();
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
    ScoredDraft draft;
    double score;

    Best(ScoredDraft start) {
      draft = start;
      score = start.score();
      longest = Math.max(start.size, 3 * start.scorer.length + 6);
    }

    void consider(Edit edit) {
      double candidate = fullRescoring ? edit.rescore() : edit.scoreIfAbove(score + TIE);
      if (candidate > score + TIE && edit.size() <= longest) {
        ScoredDraft edited = edit.apply();
        if (edited.keepsOrder()) {
          draft = edited;
          score = candidate;
        }
      }
    }
  }
}
