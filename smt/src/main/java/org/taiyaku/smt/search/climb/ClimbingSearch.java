package org.taiyaku.smt.search.climb;

import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.BestTrails;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.Trail;

/**
 * A search that climbs from some starts. Its runners-up are the neighbours of its best end points.
 */
public interface ClimbingSearch extends Search {
  /** Climbs from a word-for-word gloss (Germann et al. 2001). */
  ClimbingSearch GREEDY = (scorer, workers) -> climb(new Starts(scorer).gloss(), "gloss", workers);

  /** Climbs from stored phrases put end to end (Marcu 2001). */
  ClimbingSearch SEEDED =
      (scorer, workers) -> climb(new Starts(scorer).seed(), "stored phrases", workers);

  /** Where the climbs end; at least one place. */
  List<Trail> endPoints(Scorer scorer, Workers workers);

  @Override
  default FeatureSet features() {
    return Feature.ALL;
  }

  @Override
  default List<Trail> search(PreparedPiece input, double[] weights, int count, Workers workers) {
    var results = new BestTrails(count);
    endPoints(new Scorer(input, weights), workers).forEach(results::offer);
    if (count > 1) {
      List<Trail> best = results.trails();
      // The best stays first, even where it was not climbed from.
      for (Trail end : best.subList(0, Math.min(best.size(), 2))) {
        Climber.offerNeighbours(end, best.get(0).score(), results);
      }
    }
    return results.trails();
  }

  private static List<Trail> climb(ScoredDraft start, String name, Workers workers) {
    var trail = new Trail(start, name, null, Trail.NO_EXAMPLE);
    return List.of(new Climber(/* fullRescoring= */ false, workers).climb(trail));
  }
}
