package org.taiyaku.pretrained.transformer;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.search.Prefix;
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
  // A prefix keeps three parts, end to end: the step's α from each half of the layers, by the
  // heads' coverage until then, and the sum over all steps.
  private static final int LOWER = 0;
  private static final int UPPER = 1;
  private static final int TOTAL = 2;
  private static final int PARTS = 3;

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

  /**
   * The attention that belongs to the piece at an index, which is not the last. The upper layers
   * look at the source of the piece that they are about to write, but the lower ones at that of the
   * piece that they have just read, so theirs is taken from the next step.
   */
  public static float[] ofPiece(List<Prefix> steps, int i) {
    float[] attention = part(steps.get(i), UPPER);
    Tensors.add(part(steps.get(i + 1), LOWER), attention);
    return attention;
  }

  /** {@code Σ_i α_ij} over all of a prefix's steps. */
  public static float[] inAllSteps(Prefix prefix) {
    return part(prefix, TOTAL);
  }

  private static float[] part(Prefix prefix, int part) {
    int length = prefix.attention().length / PARTS;
    return Arrays.copyOfRange(prefix.attention(), part * length, (part + 1) * length);
  }

  /** A copy, to which the next step adds. */
  SourceAttention next() {
    return new SourceAttention(peaks.clone(), totals.clone());
  }

  /** Adds this step's weights of one head. */
  void add(int head, float[] alpha) {
    float[] peak = peaks[head].clone();
    float[] total = totals[head].clone();
    for (int j = 0; j < alpha.length; j++) {
      peak[j] = alpha[j] > peak[j] ? alpha[j] : peak[j];
      total[j] += alpha[j];
    }
    peaks[head] = peak;
    totals[head] = total;
  }

  /** What a {@link Prefix} keeps of the step that led here from {@code before}. */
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
    var parts = new float[PARTS * length];
    for (int head = 0; head < weights.length; head++) {
      float weight = (float) (weights[head] / sum);
      int half = head < weights.length / 2 ? LOWER : UPPER;
      for (int j = 0; j < length; j++) {
        parts[half * length + j] += weight * (totals[head][j] - before.totals[head][j]);
        parts[TOTAL * length + j] += weight * totals[head][j];
      }
    }
    return parts;
  }
}
