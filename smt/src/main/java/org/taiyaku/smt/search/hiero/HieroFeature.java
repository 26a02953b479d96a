package org.taiyaku.smt.search.hiero;

import java.util.stream.Stream;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.search.phrase.PhraseFeature;

/**
 * The terms that the hierarchical decoder adds to the phrase-based decoder's, which come first in
 * its arrays and keep the weights that were tuned for it.
 *
 * <p>No model tunes these. Their weights were fitted for expected BLEU on the development sets of
 * the Tanaka, GCC and Kyoto corpora together, with the other weights fixed, and then rounded.
 */
public enum HieroFeature {
  /** The number of rules with gaps that come from the memory. */
  GAPPED_RULES(0.2),
  /** Those that move a gap from one end to the other, or exchange their two gaps. */
  REORDERING_RULES(0.7),
  /** Σ log φ(e | f) over them, beyond the weight that it has for all pairs. */
  GAPPED_DIRECT(0.35),
  /** Σ log φ(f | e) over them, likewise. It offsets some of that weight, as c(e) is a guess. */
  GAPPED_CHANNEL(-0.25),
  /** The number of times that two neighbours change places with no such rule. */
  SWAPS(-0.35);

  /** The length of the hierarchical decoder's arrays of weights and values. */
  public static final int COUNT = PhraseFeature.COUNT + values().length;

  /** The phrase-based decoder's features and then these. */
  public static final FeatureSet ALL =
      new FeatureSet(
          Stream.concat(
                  PhraseFeature.ALL.entries().stream(), Stream.of(values()).map(own -> own.entry()))
              .toList());

  /** The feature's place in those arrays. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = PhraseFeature.COUNT + ordinal();

  private final double defaultWeight;

  HieroFeature(double defaultWeight) {
    this.defaultWeight = defaultWeight;
  }

  private FeatureSet.Entry entry() {
    return new FeatureSet.Entry(name(), defaultWeight, Double.NEGATIVE_INFINITY, 0);
  }

  /** The weights to go with some that were tuned for the phrase-based decoder. */
  public static double[] weightsFrom(double[] phraseWeights) {
    double[] weights = ALL.defaultWeights();
    System.arraycopy(phraseWeights, 0, weights, 0, phraseWeights.length);
    return weights;
  }
}
