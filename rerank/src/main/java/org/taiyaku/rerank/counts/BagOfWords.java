package org.taiyaku.rerank.counts;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.taiyaku.rerank.counts.CorpusCounts.Habits;

/**
 * Asks whether each word f of one side left a trace in the other, whatever the order. The other
 * side is a bag in which a word e turns up by chance at a rate r(e), and each translated f adds one
 * drawn from t(e | f). The likelihood ratio of f being translated is then
 *
 * <pre>
 * miss(f) + Σ_i t(e_i | f) / r(e_i)
 * </pre>
 *
 * where miss(f) is the chance that it is translated by no word that it is known to take. The rate
 * is set by the length of f's own side, so that removing an e only removes a term.
 */
public final class BagOfWords {
  /** No word is so reliable that its absence proves an omission. */
  private static final double LEAST_MISS = 0.02;

  /** Words of one topic go together, so a word turns up more often than its frequency says. */
  private static final double TOPIC = 1.5;

  private static final int PADDING_WORDS = 3;

  /** The weight of the links between a key of this side and one of the other. */
  private interface LinkCounts {
    float between(long own, long other);
  }

  private final WordProfile[] own;
  private final double[] chance;

  /** t(e_i | f_j), as {@code [j][i]}. */
  private final float[][] translation;

  private BagOfWords(
      Token[] words,
      LongFunction<Habits> habits,
      Token[] otherWords,
      LongFunction<Habits> otherHabits,
      LinkCounts links) {
    own = WordProfile.of(words, habits);
    WordProfile[] other = WordProfile.of(otherWords, otherHabits);
    chance = new double[other.length];
    Arrays.setAll(chance, i -> TOPIC * (own.length + PADDING_WORDS) * other[i].unigram);
    var otherParts = new long[other.length][];
    Arrays.setAll(otherParts, i -> other[i].parts(otherHabits));
    translation = new float[own.length][other.length];
    for (int j = 0; j < own.length; j++) {
      WordProfile f = own[j];
      long[] parts = f.parts(habits);
      for (int i = 0; i < other.length; i++) {
        Token e = other[i].token;
        float ofStems = links.between(f.token.stem(), e.stem());
        float ofWords = ofStems == 0 ? 0 : links.between(f.token.word(), e.word());
        // Either word may be a compound, of which a part is known.
        float ofParts = 0;
        for (long part : otherParts[i]) {
          ofParts = Math.max(ofParts, links.between(f.token.stem(), part) / (f.stem.weight() + 1));
        }
        for (long part : parts) {
          float weight = links.between(part, e.stem());
          ofParts =
              weight == 0 ? ofParts : Math.max(ofParts, weight / (habits.apply(part).weight() + 1));
        }
        float like = Math.max(f.token.likeness(e), e.likeness(f.token));
        float backOff = ofStems * other[i].share / (f.stem.weight() + 1) + Token.kinship(like);
        translation[j][i] =
            Math.min(1, WordProfile.mean(ofWords, f.word.weight(), backOff) + ofParts / 2);
      }
    }
  }

  /** The source's words, against the translation. */
  public static BagOfWords ofSource(TokenPair pair, CorpusCounts counts) {
    return new BagOfWords(pair.source, counts::source, pair.target, counts::target, counts::links);
  }

  /** The translation's words, against the source. */
  public static BagOfWords ofTarget(TokenPair pair, CorpusCounts counts) {
    return new BagOfWords(
        pair.target, counts::target, pair.source, counts::source, (e, f) -> counts.links(f, e));
  }

  /**
   * For each word, minus the logarithm of the ratio.
   *
   * @param amongOthers whether the rest of its side adds to r(e), so that a word which is there
   *     twice needs two counterparts
   */
  public double[] evidence(boolean amongOthers) {
    var claimed = new double[chance.length];
    for (float[] row : translation) {
      Arrays.setAll(claimed, i -> claimed[i] + row[i]);
    }
    var evidence = new double[own.length];
    for (int j = 0; j < own.length; j++) {
      double ratio = miss(own[j]);
      for (int i = 0; i < chance.length; i++) {
        float t = translation[j][i];
        ratio += t / (chance[i] + (amongOthers ? claimed[i] - t : 0));
      }
      evidence[j] = -Math.log(ratio);
    }
    return evidence;
  }

  /** Nothing is expected of a word with no links yet, unless it is of a kind that is copied. */
  private static double miss(WordProfile f) {
    double unknown = (1 - f.copyRate) / (f.stem.weight() + 1);
    return Math.max(LEAST_MISS, f.missRate() + (1 - f.missRate()) * unknown);
  }

  /** The share of the words, code and punctuation aside, that the corpus holds; 1 of none. */
  public double knownShare() {
    return Arrays.stream(own)
        .filter(f -> f.token.kind() != Token.Kind.PUNCTUATION && !f.token.kind().isVerbatim())
        .mapToInt(f -> f.word.occurrences() > 0 ? 1 : 0)
        .average()
        .orElse(1);
  }
}
