package org.taiyaku.smt;

import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.smt.search.Decoded;
import org.taiyaku.smt.search.climb.PaperDecoder;

/**
 * The searches that the experiments need and a model's options do not offer. This class sits in the
 * model's package, which works because experiments run on the class path.
 */
public record Searches(StatisticalModel model, Workers workers) {
  /** What an engine finds by searching, even where the memory has an exact match. */
  public StatisticalTranslation search(Sentence source, Options options) {
    return model.describe(
        source, model.searches().decode(source, Constraints.NONE, 1, options, workers).get(0));
  }

  /** An exact match as stored, or else what {@link PaperDecoder} finds. */
  public StatisticalTranslation asInThePaper(
      Sentence source, Weights weights, double alpha, int examples) {
    if (model.memory().exactMatch(source).isPresent()) {
      return model.translate(source, Options.DEFAULT.withWeights(weights), workers);
    }
    TunedSearches searches = model.searches();
    var search = new PaperDecoder(alpha, examples);
    Decoded found =
        searches
            .decoder()
            .decode(source, Constraints.NONE, search, searches.wordWeights(weights), 1, workers)
            .get(0);
    return model.describe(source, found);
  }
}
