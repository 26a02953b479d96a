package org.taiyaku.smt.decode;

import java.util.List;

/**
 * The terms of the log-linear score that all decoders share. The first five are the noisy channel,
 * log P(e) + log P(f, a | e). Logarithms are natural. Saved models name their features, so a name
 * must keep its meaning.
 */
public enum Feature {
  /** log P(e). */
  LANGUAGE_MODEL(1.0, 1.0),
  /** Σ log t(f | e). */
  LEXICON(1.0, 0.15),
  /** Σ log n(φ | e). */
  FERTILITY(0.9, 0.3),
  /** Σ log d1 + Σ log d&gt;1. */
  DISTORTION(1.0, 0.05),
  /** log [C(m − φ0, φ0) p0^(m − 2φ0) p1^φ0]. */
  NULL_FERTILITY(0.35, 0.0),
  /** The number of target words. */
  LENGTH(0.6, 1.85),
  /** The number of target words with fertility zero. */
  INSERTED(-0.4, -0.5),
  /** The number of source words that NULL produces. */
  DROPPED(-0.1, -0.25),
  /** Σ log p(e | f) over the links. */
  INVERSE_LEXICON(0.15, 0.05),
  /** Σ log p(e | f and its neighbours) over the links; see {@link LinkEvidence}. */
  CONTEXT_LEXICON(1.0, 1.3),
  /** For each target word, the log of its best p(e | f) from any source word. */
  SUPPORT(0.2, 0.05),
  /** The rarity of the source words that are dropped, or linked to an unlikely word. */
  OMITTED(-5.0, -6.0),
  /** The rarity of the target words that have little support. */
  INVENTED(-5.0, -6.0),
  /** How far each cept starts from where the previous one stood. */
  JUMP(0.15, 0.3),
  /** The punctuation marks and tags that those jumps pass over. */
  FENCES(-0.4, -0.3),
  /** The jumps that take words into or out of a pair of tags or brackets. */
  ESCAPES(-5.0, -8.0),
  /** How often the input's phrases were translated with each word; see {@link NgramEvidence}. */
  PHRASE_1(0.05, 0.05),
  /** The same for bigrams. */
  PHRASE_2(0.65, 0.7),
  /** The same for trigrams. */
  PHRASE_3(0.3, 0.05),
  /** The same for 4-grams. */
  PHRASE_4(0.2, 0.05),
  /** The share of the closest examples that have each word, where they match the input. */
  VOTE_1(0.2, 0.05),
  /** The same for bigrams. */
  VOTE_2(0.65, 1.45),
  /** The same for trigrams. */
  VOTE_3(0.45, 0.6),
  /** The same for 4-grams. */
  VOTE_4(0.3, 0.1),
  /** How close the closest example with each word is: what editing a right word costs. */
  KEPT_WORDS(0.45, 0.55),
  /** The same for longer n-grams. */
  KEPT_NGRAMS(0.35, 0.5),
  /** The same for n-grams from a user's corrections. Development sets have none to tune on. */
  CORRECTION(4.0, 7.0),
  /** Pairs of new words that were added side by side, and that the language model would part. */
  NEW_TERM(10.0, 15.0);

  /** The number of features. */
  public static final int COUNT = values().length;

  /** The feature's place in arrays of weights and values. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = ordinal();

  private final double defaultWeight;

  /** The default weight in the phrase-based decoder, which has more features. */
  final double phraseWeight;

  Feature(double defaultWeight, double phraseWeight) {
    this.phraseWeight = phraseWeight;
    this.defaultWeight = defaultWeight;
  }

  /** Weights that work without tuning, and that tuning starts from. */
  public static double[] defaultWeights() {
    var weights = new double[COUNT];
    for (Feature feature : values()) {
      weights[feature.index] = feature.defaultWeight;
    }
    return weights;
  }

  /** The least weights that tuning may choose: a likelier event never scores lower. */
  public static double[] floors() {
    var floors = new double[COUNT];
    for (Feature count :
        List.of(LENGTH, INSERTED, DROPPED, OMITTED, INVENTED, JUMP, FENCES, ESCAPES)) {
      floors[count.index] = Double.NEGATIVE_INFINITY;
    }
    return floors;
  }

  /** The paper's weights. */
  public static double[] noisyChannel() {
    var weights = new double[COUNT];
    for (int index = 0; index <= NULL_FERTILITY.index; index++) {
      weights[index] = 1;
    }
    return weights;
  }

  /** Σ weight · value. */
  public static double dot(double[] weights, double[] values) {
    double sum = 0;
    for (int index = 0; index < weights.length; index++) {
      sum += weights[index] * values[index];
    }
    return sum;
  }
}
