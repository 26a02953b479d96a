package org.taiyaku.smt.search.hiero;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.PieceTranslation;
import org.taiyaku.smt.search.SearchStep;
import org.taiyaku.smt.search.Wording;
import org.taiyaku.smt.search.phrase.Derivation;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/**
 * A derivation of the whole input, scored in full: its leaves as the phrase-based decoder scores a
 * row of phrases, and then its rules.
 */
final class TreeTranslation implements PieceTranslation {
  final RuleTree tree;
  private final Derivation leaves;
  private final double[] weights;
  private final double[] features;

  TreeTranslation(PhraseScorer scorer, double[] weights, RuleTree tree) {
    this.tree = tree;
    this.weights = weights;
    List<Phrase> phrases = tree.leaves();
    leaves = new Derivation(scorer, phrases);
    features = Arrays.copyOf(leaves.features(), HieroFeature.COUNT);
    features[PhraseFeature.PAIR_ORDER.index] = pairOrder(scorer, phrases);
    addRules(tree);
  }

  /**
   * A skipped word counts here too, so that the order of two spans scores the same for all items.
   */
  private static double pairOrder(PhraseScorer scorer, List<Phrase> phrases) {
    double sum = 0;
    long open = Bits.range(0, scorer.shared.length);
    for (Phrase phrase : phrases) {
      open &= ~phrase.span();
      for (long earlier = phrase.span(); earlier != 0; earlier = Bits.rest(earlier)) {
        for (long later = open; later != 0; later = Bits.rest(later)) {
          sum += scorer.pairOrder(Bits.first(earlier), Bits.first(later));
        }
      }
    }
    return sum;
  }

  private void addRules(RuleTree node) {
    node.rule().features().forEach((feature, value) -> features[feature.index] += value);
    node.fillers().forEach(this::addRules);
  }

  @Override
  public ScoredDraft draft() {
    return leaves.draft();
  }

  @Override
  public double score() {
    return Feature.dot(weights, features);
  }

  @Override
  public double[] features() {
    return features;
  }

  @Override
  public int example() {
    return leaves.example();
  }

  @Override
  public int casingExample() {
    return leaves.casingExample();
  }

  @Override
  public List<SearchStep> steps(Piece piece, Supplier<Wording> wording) {
    Wording whole = wording.get().append(draft(), piece.from(), casingExample());
    return new TreeSteps(whole, piece.from()).of(tree, score());
  }
}
