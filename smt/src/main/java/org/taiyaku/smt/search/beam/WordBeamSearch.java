package org.taiyaku.smt.search.beam;

import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.BestTrails;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.Trail;

/**
 * The word-by-word decoder; {@link WordStacks} has the method.
 *
 * @param width the prefixes to keep for each number of covered source words
 */
public record WordBeamSearch(int width) implements Search {
  @Override
  public FeatureSet features() {
    return Feature.ALL;
  }

  @Override
  public List<Trail> search(PreparedPiece input, double[] weights, int count, Workers workers) {
    var results = new BestTrails(count);
    new WordStacks(new Scorer(input, weights), width, workers).search(results);
    return results.trails();
  }
}
