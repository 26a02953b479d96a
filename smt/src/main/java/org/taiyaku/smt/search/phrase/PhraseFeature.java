package org.taiyaku.smt.search.phrase;

import java.util.stream.Stream;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.FeatureSet;

/**
 * The terms that the phrase-based decoder adds to the shared {@link Feature}s, which come first in
 * its arrays and have other weights there. {@link Feature#LEXICON} is the lexical weight lex(f | e)
 * and {@link Feature#LENGTH} the word penalty. Saved models name their features, so a name must
 * keep its meaning. The default weights have the same origin as {@link Feature}'s.
 */
public enum PhraseFeature {
  /** Σ log φ(e | f) over the phrases. */
  DIRECT_PHRASE(0.45),
  /** Σ log φ(f | e). */
  CHANNEL_PHRASE(0.45),
  /** Σ log lex(e | f). */
  DIRECT_LEXICON(0.05),
  /** The number of phrases: the phrase penalty. */
  PHRASES(0.85),
  /** Σ 1 / (1 + the pair's count), since rare pairs are overrated. */
  RARE_PHRASES(-0.5),
  /** The source words of each phrase, times the closeness of the closest example that has it. */
  EXAMPLE_PHRASES(1.15),
  /** The source words that are passed over, outside any phrase. */
  SKIPPED(-0.7),
  /** The words without links at the ends of the phrases' translations. */
  LOOSE_ENDS(-0.2),
  /** Σ log p(orientation from the previous phrase | phrase pair). */
  ORIENTATION_BEFORE(0.65),
  /** Σ log p(orientation of the next phrase | phrase pair). */
  ORIENTATION_AFTER(0.3),
  /** The source words between each phrase's end and the next one's start. */
  DISTANCE(0.0),
  /** The log-odds against each two words of different phrases that go in their unlikelier order. */
  PAIR_ORDER(0.3),
  /** Σ log P(the next linked source word | the last). */
  NEXT_WORD(1.25),
  /** How much the whole source raises the log-odds of each common target word. */
  WORD_CHOICE(0.6),
  /** log P(the classes of the target words). */
  CLASS_MODEL(0.95);

  /** The length of the phrase-based decoder's arrays of weights and values. */
  public static final int COUNT = Feature.COUNT + values().length;

  /**
   * The shared features and then these. The noisy channel is that of Koehn et al. (2003): P(e) · Π
   * φ(f | e) lex(f | e) 0.5^distance.
   */
  public static final FeatureSet ALL =
      new FeatureSet(
          Stream.concat(
                  Stream.of(Feature.values()).map(shared -> entry(shared)),
                  Stream.of(values()).map(own -> own.entry()))
              .toList());

  /** The feature's place in those arrays. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = Feature.COUNT + ordinal();

  private final double defaultWeight;

  PhraseFeature(double defaultWeight) {
    this.defaultWeight = defaultWeight;
  }

  private FeatureSet.Entry entry() {
    // Tuning may give a count any weight, but a likelier event never scores lower.
    double floor =
        switch (this) {
          case PHRASES, RARE_PHRASES, SKIPPED, LOOSE_ENDS, DISTANCE -> Double.NEGATIVE_INFINITY;
          default -> 0;
        };
    double noisyChannel = this == CHANNEL_PHRASE ? 1 : this == DISTANCE ? Math.log(0.5) : 0;
    return new FeatureSet.Entry(name(), defaultWeight, floor, noisyChannel);
  }

  private static FeatureSet.Entry entry(Feature shared) {
    FeatureSet.Entry entry = Feature.ALL.entries().get(shared.index);
    double defaultWeight =
        switch (shared) {
          case LANGUAGE_MODEL -> 1.0;
          case LEXICON -> 0.15;
          case FERTILITY -> 0.3;
          case DISTORTION -> 0.05;
          case NULL_FERTILITY -> 0.0;
          case LENGTH -> 1.85;
          case INSERTED -> -0.5;
          case DROPPED -> -0.25;
          case INVERSE_LEXICON -> 0.05;
          case CONTEXT_LEXICON -> 1.3;
          case SUPPORT -> 0.05;
          case OMITTED -> -6.0;
          case INVENTED -> -6.0;
          case JUMP -> 0.3;
          case FENCES -> -0.3;
          case ESCAPES -> -8.0;
          case PHRASE_1 -> 0.05;
          case PHRASE_2 -> 0.7;
          case PHRASE_3 -> 0.05;
          case PHRASE_4 -> 0.05;
          case VOTE_1 -> 0.05;
          case VOTE_2 -> 1.45;
          case VOTE_3 -> 0.6;
          case VOTE_4 -> 0.1;
          case KEPT_WORDS -> 0.55;
          case KEPT_NGRAMS -> 0.5;
          case CORRECTION -> 7.0;
          case NEW_TERM -> 15.0;
          case UNTRANSLATED, UNFOUNDED, IGNORED_CHANGES, STALE_WORDS, BROKEN_TERMS, ECHOES ->
              entry.defaultWeight();
        };
    boolean isLeftOut =
        shared == Feature.FERTILITY
            || shared == Feature.DISTORTION
            || shared == Feature.NULL_FERTILITY;
    return new FeatureSet.Entry(
        shared.name(), defaultWeight, entry.floor(), isLeftOut ? 0 : entry.noisyChannel());
  }
}
