package org.taiyaku.rerank;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The scores of Goto and Tanaka (2017), as pure functions. Each has a value for every source word
 * j, and a higher one means that the word is more likely untranslated.
 */
public final class OmissionScores {
  /** Keeps the logarithm finite for a word that received no attention. */
  public static final double EPSILON = 1e-6;

  private OmissionScores() {}

  /** ATN-P (equation 6): {@code a_j = −log(Σ_i α_ij + ε)}, from each word's total attention. */
  public static double[] atn(double[] attention) {
    return Arrays.stream(attention).map(total -> -Math.log(total + EPSILON)).toArray();
  }

  /** BT-P (equation 8): {@code b_j = −log p(x_j | x_1..x_(j−1), y)}, from the back translation. */
  public static double[] bt(double[] sourceLogProbabilities) {
    return Arrays.stream(sourceLogProbabilities).map(logProbability -> -logProbability).toArray();
  }

  /**
   * ATN-R and BT-R (equations 7 and 9): each hypothesis d's score less the lowest that any
   * hypothesis has for that word. A word that no translation needs then scores near zero.
   *
   * @param scores ATN-P or BT-P, indexed {@code [d][j]}
   */
  public static double[][] ratio(double[][] scores) {
    var ratios = new double[scores.length][];
    Arrays.setAll(ratios, d -> new double[scores[0].length]);
    for (int j = 0; scores.length > 0 && j < scores[0].length; j++) {
      double lowest = Double.POSITIVE_INFINITY;
      for (double[] hypothesis : scores) {
        lowest = Math.min(lowest, hypothesis[j]);
      }
      for (int d = 0; d < scores.length; d++) {
        ratios[d][j] = scores[d][j] - lowest;
      }
    }
    return ratios;
  }

  /** ATN+BT (equation 12): {@code γ r_j + λ q_j}. */
  public static double[] combined(double gamma, double[] atn, double lambda, double[] bt) {
    return IntStream.range(0, atn.length)
        .mapToDouble(j -> gamma * atn[j] + lambda * bt[j])
        .toArray();
  }
}
