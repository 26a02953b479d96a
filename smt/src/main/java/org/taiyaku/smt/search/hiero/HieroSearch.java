package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.search.PieceTranslation;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/**
 * The hierarchical phrase-based decoder (Chiang 2007): extracts a {@link RuleTable}, fills the
 * {@link Chart}, and reads off the {@link BestTrees}.
 *
 * @param width the effort: a few times this many translations are tried for each span
 */
public record HieroSearch(Predictors predictors, int width) implements Search {
  /** The most source words that any rule but the glue may span, its gaps included. */
  private static final int SPAN_LIMIT = 20;

  @Override
  public FeatureSet features() {
    return HieroFeature.ALL;
  }

  @Override
  public List<? extends PieceTranslation> search(
      PreparedPiece input, double[] weights, int count, Workers workers) {
    var scorer = new PhraseScorer(input, predictors, Arrays.copyOf(weights, PhraseFeature.COUNT));
    List<SynchronousRule> rules = RuleTable.of(scorer.shared, SPAN_LIMIT, workers);
    ChartItem complete = new Chart(scorer, weights, rules, SPAN_LIMIT).parse(width, workers);
    return best(complete, count, scorer, weights, workers);
  }

  /** Up to {@code count} translations with different words, from the best complete item down. */
  static List<TreeTranslation> best(
      ChartItem complete, int count, PhraseScorer scorer, double[] weights, Workers workers) {
    var trees = new BestTrees(workers);
    var found = new ArrayList<TreeTranslation>();
    RuleTree tree;
    for (int rank = 0; found.size() < count && (tree = trees.get(complete, rank)) != null; rank++) {
      var translation = new TreeTranslation(scorer, weights, tree);
      // Recombining overlooks what an item has said inside, so a tree's score can be out. The first
      // stays first all the same.
      if (found.isEmpty() || translation.score() <= found.get(0).score()) {
        found.add(translation);
      }
    }
    found.sort(Comparator.comparingDouble(translation -> -translation.score()));
    return found;
  }
}
