package org.taiyaku.smt.decode;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The terms that the phrase-based decoder adds to the shared {@link Feature}s, which come first in
 * its arrays and have other weights there. {@link Feature#LEXICON} is the lexical weight lex(f | e)
 * and {@link Feature#LENGTH} the word penalty. Saved models name their features, so a name must
 * keep its meaning.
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

  /** The feature's place in those arrays. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = Feature.COUNT + ordinal();

  private final double defaultWeight;

  PhraseFeature(double defaultWeight) {
    this.defaultWeight = defaultWeight;
  }

  /** The name of each place in the arrays. */
  public static List<String> names() {
    return Stream.<Enum<?>>concat(Stream.of(Feature.values()), Stream.of(values()))
        .map(Enum::name)
        .toList();
  }

  /** Weights that work without tuning, and that tuning starts from. */
  public static double[] defaultWeights() {
    var weights = new double[COUNT];
    for (Feature feature : Feature.values()) {
      weights[feature.index] = feature.phraseWeight;
    }
    for (PhraseFeature feature : values()) {
      weights[feature.index] = feature.defaultWeight;
    }
    return weights;
  }

  /** The least weights that tuning may choose: a likelier event never scores lower. */
  public static double[] floors() {
    double[] floors = Arrays.copyOf(Feature.floors(), COUNT);
    for (PhraseFeature count : List.of(PHRASES, RARE_PHRASES, SKIPPED, LOOSE_ENDS, DISTANCE)) {
      floors[count.index] = Double.NEGATIVE_INFINITY;
    }
    return floors;
  }

  /** The noisy channel of Koehn et al. (2003): P(e) · Π φ(f | e) lex(f | e) 0.5^distance. */
  public static double[] noisyChannel() {
    var weights = new double[COUNT];
    weights[Feature.LANGUAGE_MODEL.index] = 1;
    weights[Feature.LEXICON.index] = 1;
    weights[CHANNEL_PHRASE.index] = 1;
    weights[DISTANCE.index] = Math.log(0.5);
    return weights;
  }
}
