package org.taiyaku.smt.search.climb;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.Trail;

/**
 * The example-based decoder: climbs from the closest examples' translations.
 *
 * @param mostClimbs the most starts to climb from
 */
public record ExampleSearch(int mostClimbs) implements ClimbingSearch {
  private static final int ALIGNED = 3;
  private static final double PATCHED = 3;
  // Climbs cost the most in the pieces of a long input, which have few close examples to start
  // from.
  private static final int CLIMBS_PER_PIECE = 2;

  @Override
  public List<Trail> endPoints(Scorer scorer, Workers workers) {
    boolean isWhole = scorer.input.opensSentence && scorer.input.closesSentence;
    int climbs = isWhole ? mostClimbs : Math.min(mostClimbs, CLIMBS_PER_PIECE);
    var starts = new Starts(scorer);
    List<Retrieved> examples = scorer.input.evidence.examples;
    List<Trail> unchanged = withNewCopies(starts, scorer.input, examples);
    if (!unchanged.isEmpty()) {
      return unchanged;
    }
    var trails = new ArrayList<Trail>();
    for (int k = 0; k < Math.min(PATCHED * climbs, examples.size()); k++) {
      Example example = examples.get(k).example;
      trails.add(patched(starts, examples.get(k)));
      if (k < ALIGNED && example.target.length <= 3 * PreparedPiece.MAX_WORDS) {
        trails.add(
            new Trail(starts.aligned(example.target), "align the example", null, example.index));
      }
    }
    // The closest example always gets its climb. The others compete by score.
    trails.subList(1, trails.size()).sort(Comparator.comparingDouble(trail -> -trail.score()));
    var seen = new HashSet<List<Integer>>();
    var climber = new Climber(/* fullRescoring= */ false, workers);
    return trails.stream()
        .filter(trail -> seen.add(trail.draft().reading()))
        .limit(climbs)
        .map(climber::climb)
        .toList();
  }

  /** An example that differs only in case or in what is copied needs no repair but that. */
  private static List<Trail> withNewCopies(
      Starts starts, PreparedPiece input, List<Retrieved> examples) {
    var trails = new ArrayList<Trail>();
    for (Retrieved retrieved : examples) {
      if (input.isAnsweredBy(retrieved.example)) {
        Trail trail = patched(starts, retrieved);
        if (Arrays.equals(trail.draft().ids(), retrieved.example.target)) {
          trails.add(trail);
        }
      }
    }
    return trails;
  }

  private static Trail patched(Starts starts, Retrieved retrieved) {
    return new Trail(
        starts.patched(retrieved), "replace what differs", null, retrieved.example.index);
  }
}
