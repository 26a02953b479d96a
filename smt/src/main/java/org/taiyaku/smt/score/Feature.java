package org.taiyaku.smt.score;

import java.util.stream.Stream;

/**
 * The terms of the log-linear score that all decoders share. The first five are the noisy channel,
 * log P(e) + log P(f, a | e). Logarithms are natural. Saved models name their features, so a name
 * must keep its meaning.
 *
 * <p>The default weights are round numbers that were settled on during development, and no recorded
 * procedure reproduces them. They are the prior that tuning starts from and is held near.
 */
public enum Feature {
  /** log P(e). */
  LANGUAGE_MODEL(1.0),
  /** Σ log t(f | e). */
  LEXICON(1.0),
  /** Σ log n(φ | e). */
  FERTILITY(0.9),
  /** Σ log d1 + Σ log d&gt;1. */
  DISTORTION(1.0),
  /** log [C(m − φ0, φ0) p0^(m − 2φ0) p1^φ0]. */
  NULL_FERTILITY(0.35),
  /** The number of target words. */
  LENGTH(0.6),
  /** The number of target words with fertility zero. */
  INSERTED(-0.4),
  /** The number of source words that NULL produces. */
  DROPPED(-0.1),
  /** Σ log p(e | f) over the links. */
  INVERSE_LEXICON(0.15),
  /** Σ log p(e | f and its neighbours) over the links; see {@link LinkEvidence}. */
  CONTEXT_LEXICON(1.0),
  /** For each target word, the log of its best p(e | f) from any source word. */
  SUPPORT(0.2),
  /** The rarity of the source words that are dropped, or linked to an unlikely word. */
  OMITTED(-5.0),
  /** The rarity of the target words that have little support. */
  INVENTED(-5.0),
  /** How far each cept starts from where the previous one stood. */
  JUMP(0.15),
  /** The punctuation marks and tags that those jumps pass over. */
  FENCES(-0.4),
  /** The jumps that take words into or out of a pair of tags or brackets. */
  ESCAPES(-5.0),
  /** How often the input's phrases were translated with each word; see {@link NgramEvidence}. */
  PHRASE_1(0.05),
  /** The same for bigrams. */
  PHRASE_2(0.65),
  /** The same for trigrams. */
  PHRASE_3(0.3),
  /** The same for 4-grams. */
  PHRASE_4(0.2),
  /** The share of the closest examples that have each word, where they match the input. */
  VOTE_1(0.2),
  /** The same for bigrams. */
  VOTE_2(0.65),
  /** The same for trigrams. */
  VOTE_3(0.45),
  /** The same for 4-grams. */
  VOTE_4(0.3),
  /** How close the closest example with each word is: what editing a right word costs. */
  KEPT_WORDS(0.45),
  /** The same for longer n-grams. */
  KEPT_NGRAMS(0.35),
  /** The same for n-grams from a user's corrections. Development sets have none to tune on. */
  CORRECTION(4.0),
  /** Pairs of new words that were added side by side, and that the language model would part. */
  NEW_TERM(10.0),
  /**
   * Less the source's markers that have no counterpart in the translation; see {@link Obligations}.
   */
  UNTRANSLATED(4.0),
  /** Less the translation's markers that have none in the source. */
  UNFOUNDED(1.0),
  /** Less those of the source's that a close example lacks, and so pulls the search away from. */
  IGNORED_CHANGES(40.0),
  /**
   * Less those of the translation's for which a close example has a reason that the input lacks.
   */
  STALE_WORDS(40.0),
  /**
   * Less the required terms that are missing, and the forbidden, displaced or repeated ones that
   * are there.
   */
  BROKEN_TERMS(200.0),
  /** Less the words said on both sides of a tag, which the language model does not see together. */
  ECHOES(20.0);

  /** The number of features. */
  public static final int COUNT = values().length;

  /** The features of the word-based searches. */
  public static final FeatureSet ALL =
      new FeatureSet(Stream.of(values()).map(Feature::entry).toList());

  /** The feature's place in arrays of weights and values. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = ordinal();

  private final double defaultWeight;

  Feature(double defaultWeight) {
    this.defaultWeight = defaultWeight;
  }

  private FeatureSet.Entry entry() {
    // Tuning may give a count any weight, but a likelier event never scores lower.
    double floor =
        switch (this) {
          case LENGTH, INSERTED, DROPPED, OMITTED, INVENTED, JUMP, FENCES, ESCAPES ->
              Double.NEGATIVE_INFINITY;
          default -> 0;
        };
    // The caller's terms hold under any weights.
    double noisyChannel =
        this == BROKEN_TERMS ? defaultWeight : index <= NULL_FERTILITY.index ? 1 : 0;
    return new FeatureSet.Entry(name(), defaultWeight, floor, noisyChannel);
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
