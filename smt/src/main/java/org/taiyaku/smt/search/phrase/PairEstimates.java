package org.taiyaku.smt.search.phrase;

import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Scorer;

/**
 * The features of an extracted pair, from its counts and its words. With c(f, e) the occurrences of
 * f that can be translated as e:
 *
 * <pre>
 * φ(e | f) = (c(f, e) + k · lex(e | f)) / (c(f) + k)
 * φ(f | e) = (c(f, e) + k · lex(f | e)) / (c(e) + k)
 * </pre>
 */
public final class PairEstimates {
  /** k. */
  private static final double SMOOTHING = 2;

  /**
   * What the memory says of a pair.
   *
   * @param count c(f, e) in the sample
   * @param sampled c(f) in the sample
   * @param scale how many occurrences in the whole memory each sampled one stands for
   * @param ofTarget c(e) in the whole memory
   * @param closeness the retrieval score of the closest example that has the pair, or 0
   */
  public record Tally(int count, int sampled, double scale, long ofTarget, double closeness) {}

  private final Scorer scorer;
  private final PreparedPiece input;
  private final Models models;
  private final SentenceIndex targets;

  public PairEstimates(Scorer scorer, Workers workers) {
    this.scorer = scorer;
    input = scorer.input;
    models = input.models;
    targets = models.trained().targets(workers);
  }

  /** How often the training pairs' targets have some words in a row. */
  public long occurrences(int[] words) {
    return targets.count(words);
  }

  /** Whether each copied word is copied once, in its order, and no number comes from nowhere. */
  public boolean isLegal(Phrase phrase) {
    boolean legal = Bits.within(phrase.nulls, scorer.nullWord.allowed);
    for (int i = 0; i < phrase.words.length; i++) {
      legal &= phrase.words[i].accepts(phrase.cepts[i]);
    }
    return legal && input.keepsOrder(phrase.cepts);
  }

  /** Sets the features that a phrase has from its counts. */
  public void fill(Phrase phrase, Tally tally) {
    double direct = logDirectLexicon(phrase);
    // A pair that the sample met once may be no commoner than that.
    double joint = tally.count == 0 ? 0 : 1 + (tally.count - 1) * tally.scale;
    double ofTarget = Math.max(joint, (double) tally.ofTarget);
    double[] features = phrase.features;
    features[PhraseFeature.DIRECT_PHRASE.index] = logSmoothed(tally.count, tally.sampled, direct);
    features[PhraseFeature.CHANNEL_PHRASE.index] =
        logSmoothed(joint, ofTarget, logChannelLexicon(phrase));
    features[PhraseFeature.DIRECT_LEXICON.index] = direct;
    features[PhraseFeature.PHRASES.index] = 1;
    features[PhraseFeature.RARE_PHRASES.index] = 1.0 / (1 + tally.count);
    features[PhraseFeature.EXAMPLE_PHRASES.index] =
        Long.bitCount(phrase.span()) * tally.closeness * tally.closeness;
  }

  private static double logSmoothed(double joint, double total, double logLexical) {
    return joint == 0
        ? logLexical + Math.log(SMOOTHING / (total + SMOOTHING))
        : Math.log((joint + SMOOTHING * Math.exp(logLexical)) / (total + SMOOTHING));
  }

  /** log lex(e | f): each word's mean p(e | f) over its links, or its share of the pairs. */
  private double logDirectLexicon(Phrase phrase) {
    double sum = 0;
    for (int i = 0; i < phrase.words.length; i++) {
      int word = phrase.words[i].id;
      long cept = phrase.cepts[i];
      double p =
          cept == 0 ? models.trained().pairsWithTarget(word) / (1.0 + models.trained().pairs) : 0;
      for (long left = cept; left != 0; left = Bits.rest(left)) {
        p += input.inverse(Bits.first(left), word) / Long.bitCount(cept);
      }
      sum += PreparedPiece.log(p);
    }
    return sum;
  }

  /** log lex(f | e). */
  private double logChannelLexicon(Phrase phrase) {
    double sum = 0;
    for (int i = -1; i < phrase.words.length; i++) {
      for (long left = i < 0 ? phrase.nulls : phrase.cepts[i]; left != 0; left = Bits.rest(left)) {
        sum += input.logT(Bits.first(left), i < 0 ? Keys.NULL : phrase.words[i].id);
      }
    }
    return sum;
  }
}
