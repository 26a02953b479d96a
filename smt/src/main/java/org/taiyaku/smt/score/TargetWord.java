package org.taiyaku.smt.score;

import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.align.ibm.Model4;
import org.taiyaku.smt.model.Keys;

/** A target word, or NULL, with its weighted scores against every word of one input. */
public final class TargetWord {
  // Links below this p(e | f) may stay in a draft, but operators do not make them.
  private static final double PLAUSIBLE = 0.002;

  public final int id;
  public final int wordClass;

  /** The source words that this word may produce. */
  public final long allowed;

  /** Those of them that are worth trying. */
  public final long plausible;

  /** The score of producing each source word; −∞ where that is not allowed. */
  public final double[] links;

  /** By fertility, the score that does not depend on which words are produced or on neighbours. */
  final double[] byFertility;

  /** The most that the word's n-grams can score. */
  public final double ceiling;

  // Filled in by Scorer when first asked for.
  TargetWord @Nullable [][] runsBefore;
  TargetWord @Nullable [][] runsAfter;

  TargetWord(int id, PreparedPiece input, double[] weights, double ceiling) {
    this.id = id;
    this.ceiling = ceiling;
    Model4 channel = input.models.trained().channel;
    wordClass = channel.eClass(id);
    allowed = input.allowed(id);
    links = new double[input.length];
    long likely = 0;

    for (int j = 0; j < input.length; j++) {
      double likelihood = input.likelihood(j, id);

      likely |= likelihood >= PLAUSIBLE || Keys.isCopy(id) ? Bits.of(j) : 0;
      links[j] =
          Bits.has(allowed, j)
              ? weights[Feature.LEXICON.index] * input.logT(j, id)
                  + weights[Feature.INVERSE_LEXICON.index] * PreparedPiece.log(input.inverse(j, id))
                  + weights[Feature.CONTEXT_LEXICON.index] * PreparedPiece.log(likelihood)
                  + weights[Feature.OMITTED.index] * input.omitted(j, id)
              : Double.NEGATIVE_INFINITY;
    }
    plausible = likely & allowed;
    double support = input.support(id);
    double own =
        weights[Feature.LENGTH.index]
            + weights[Feature.SUPPORT.index] * PreparedPiece.log(support)
            + weights[Feature.INVENTED.index] * input.invented(id, support)
            - ObligationScorer.costOfWord(input, id, weights);
    byFertility = new double[input.length + 1];
    for (int phi = 0; phi <= input.length; phi++) {
      if (id == Keys.NULL) {
        byFertility[phi] =
            2 * phi > input.length
                ? Double.NEGATIVE_INFINITY
                : weights[Feature.NULL_FERTILITY.index] * channel.logNull(phi, input.length)
                    + weights[Feature.DROPPED.index] * phi;
      } else if (phi == 0 ? input.mayBeInserted(id) : phi == 1 || !Keys.isCopy(id)) {
        byFertility[phi] =
            own
                + weights[Feature.FERTILITY.index] * channel.logFertility(phi, id)
                + (phi == 0 ? weights[Feature.INSERTED.index] : 0);
      } else {
        byFertility[phi] = Double.NEGATIVE_INFINITY;
      }
    }
  }

  /** Whether a cept is legal for this word. */
  public boolean accepts(long cept) {
    return Bits.within(cept, allowed)
        && byFertility[Long.bitCount(cept)] > Double.NEGATIVE_INFINITY;
  }
}
