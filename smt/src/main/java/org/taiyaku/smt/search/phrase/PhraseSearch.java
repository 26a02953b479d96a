package org.taiyaku.smt.search.phrase;

import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.search.PieceTranslation;
import org.taiyaku.smt.search.Search;

/**
 * The phrase-based decoder: extracts a {@link PhraseTable}, fills the {@link PhraseStacks}, and
 * reads off the {@link BestPaths}.
 *
 * @param width the prefixes to keep for each number of covered source words
 */
public record PhraseSearch(Predictors predictors, int width) implements Search {
  @Override
  public FeatureSet features() {
    return PhraseFeature.ALL;
  }

  @Override
  public List<? extends PieceTranslation> search(
      PreparedPiece input, double[] weights, int count, Workers workers) {
    var scorer = new PhraseScorer(input, predictors, weights);
    List<List<Phrase>> table = PhraseTable.of(scorer.shared, workers);
    var stacks = new PhraseStacks(scorer, table, width, PhraseStacks.DISTORTION_LIMIT, workers);
    return BestPaths.of(stacks.search(), count, scorer, workers);
  }
}
