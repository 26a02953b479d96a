package org.taiyaku.pretrained.transformer;

import java.util.Arrays;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.MultiHeadAttention.Observer;
import org.taiyaku.core.tensor.Tensors;

/**
 * One attention to the source, made out of all the decoder's heads. Few of them follow the
 * translation word by word, and which do differs from model to model. They show themselves by their
 * <i>coverage</i>, since they look hard at each source piece once:
 *
 * <pre>
 * c_h = Σ_j max_i α_hij      α_ij = Σ_h c_h⁸ α_hij / Σ_h c_h⁸
 * </pre>
 *
 * The sum over j leaves out the prompt and the end marker, where idle heads rest. Each head's
 * maxima and sums are carried from step to step, so that no {@code α_hij} need be kept.
 */
public final class SourceAttention {
  // [head of any layer][j]
  private final float[][] peaks;
  private final float[][] totals;

  private SourceAttention(float[][] peaks, float[][] totals) {
    this.peaks = peaks;
    this.totals = totals;
  }

  /** Before the first step. */
  SourceAttention(int heads, int sourceLength) {
    this(Tensors.zeros(heads, sourceLength), Tensors.zeros(heads, sourceLength));
  }

  /** α in the step that chose a prefix's last piece, by the heads' coverage until then. */
  public static float[] inLastStep(Prefix prefix) {
    return Arrays.copyOf(prefix.attention(), prefix.attention().length / 2);
  }

  /** {@code Σ_i α_ij} over all of a prefix's steps. */
  public static float[] inAllSteps(Prefix prefix) {
    float[] both = prefix.attention();
    return Arrays.copyOfRange(both, both.length / 2, both.length);
  }

  /** A copy, to which the next step adds. */
  SourceAttention next() {
    return new SourceAttention(peaks.clone(), totals.clone());
  }

  /** Adds the weights of one layer, whose heads are numbered from {@code firstHead}. */
  Observer adding(int firstHead) {
    return new Observer() {
      @Override
      public void weights(int head, int query, float[] alpha) {
        float[] peak = peaks[firstHead + head].clone();
        float[] total = totals[firstHead + head].clone();
        for (int j = 0; j < alpha.length; j++) {
          peak[j] = alpha[j] > peak[j] ? alpha[j] : peak[j];
          total[j] += alpha[j];
        }
        peaks[firstHead + head] = peak;
        totals[firstHead + head] = total;
      }
    };
  }

  /**
   * What a {@link Prefix} keeps: the step's α since {@code before}, then the sum over all steps.
   */
  float[] summary(SourceAttention before, int promptLength) {
    int length = peaks[0].length;
    var weights = new double[peaks.length];
    double sum = 0;
    for (int head = 0; head < weights.length; head++) {
      double coverage = 1e-9;
      for (int j = promptLength; j < length - 1; j++) {
        coverage += peaks[head][j];
      }
      double fourth = coverage * coverage * coverage * coverage;
      weights[head] = fourth * fourth;
      sum += weights[head];
    }
    var both = new float[2 * length];
    for (int head = 0; head < weights.length; head++) {
      float weight = (float) (weights[head] / sum);
      for (int j = 0; j < length; j++) {
        both[j] += weight * (totals[head][j] - before.totals[head][j]);
        both[length + j] += weight * totals[head][j];
      }
    }
    return both;
  }
}
