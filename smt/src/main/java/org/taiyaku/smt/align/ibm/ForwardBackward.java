package org.taiyaku.smt.align.ibm;

import static org.taiyaku.smt.align.JumpWidths.REACH;
import static org.taiyaku.smt.align.JumpWidths.WIDTHS;
import static org.taiyaku.smt.align.ibm.Transitions.FAR_LEFT;
import static org.taiyaku.smt.align.ibm.Transitions.FAR_RIGHT;

import java.util.Arrays;
import org.taiyaku.smt.align.JumpWidths;

/**
 * The HMM's E-step for one pair. A position and the NULL state that remembers it have the same
 * future, so they share one α and one β:
 *
 * <pre>
 * α_j(k) = t(f_j | e_k) Σ_i α_(j−1)(i) P(k | i)  +  t(f_j | NULL) α_(j−1)(k) P(NULL | k)
 * </pre>
 *
 * Each α_j is scaled to sum to 1. {@code HmmTest} holds the result against enumeration.
 */
final class ForwardBackward {
  /** Any position is one jump from any other, so a state this unlikely cannot matter later. */
  private static final float NEGLIGIBLE = 1e-7f;

  private final Transitions transitions;
  private final float[][] t;
  private final int l;

  /** Row j is α before word j. */
  private final float[][] alpha;

  private final float[] inverseScales;
  private final float[][] posteriors;
  private final float[] jumps;

  private double logLikelihood;

  // Running sums over positions, which stand in for the far jumps.
  private final float[] fromLeft;
  private final float[] fromRight;

  ForwardBackward(Transitions transitions, float[][] t) {
    this.transitions = transitions;
    this.t = t;
    int m = t.length;
    l = transitions.l;
    alpha = new float[m + 1][];
    inverseScales = new float[m];
    posteriors = new float[m][];
    jumps = new float[(l + 1) * WIDTHS];

    fromLeft = new float[l + 2];
    fromRight = new float[l + 2];

    alpha[0] = new float[l + 1];
    alpha[0][0] = 1;
    for (int j = 0; j < m; j++) {
      posteriors[j] = arrivals(alpha[j]);
      emit(j);
    }
    float[] beta = finish();
    var weights = new float[l + 1];
    for (int j = m - 1; j >= 0; j--) {
      weigh(j, beta, weights);
      stepBack(j, beta, weights);
    }
  }

  /** Σ_i α(i) P(k | i) for each k. */
  private float[] arrivals(float[] from) {
    float[] band = transitions.band;
    var to = new float[l + 1];
    Arrays.fill(fromLeft, 0);
    Arrays.fill(fromRight, 0);
    for (int i = 0; i <= l; i++) {
      float mass = from[i];
      if (mass == 0) {
        continue;
      }
      int shift = i * WIDTHS + REACH - i;
      int end = Math.min(l + 1, i + REACH);
      for (int k = Math.max(1, i - REACH + 1); k < end; k++) {
        to[k] += mass * band[shift + k];
      }
      fromLeft[end] = mass * band[i * WIDTHS + FAR_RIGHT];
      fromRight[Math.max(0, i - REACH)] = mass * band[i * WIDTHS + FAR_LEFT];
    }
    float rightward = 0;
    float leftward = 0;
    for (int k = 1; k <= l; k++) {
      rightward += fromLeft[k];
      to[k] += rightward;
      leftward += fromRight[l + 1 - k];
      to[l + 1 - k] += leftward;
    }
    return to;
  }

  /** Computes α_j, and leaves its real part, unscaled, in row j of the posteriors. */
  private void emit(int j) {
    float[] real = posteriors[j];
    float[] emission = t[j];
    float[] previous = alpha[j];

    var next = new float[l + 1];
    float ofNull = emission[0] * transitions.toNull;
    float sum = 0;
    for (int k = 0; k <= l; k++) {
      real[k] *= emission[k];
      next[k] = real[k] + ofNull * previous[k];
      sum += next[k];
    }
    float inverse = 1 / sum;
    for (int k = 0; k <= l; k++) {
      float mass = next[k] * inverse;
      next[k] = mass < NEGLIGIBLE ? 0 : mass;
    }
    alpha[j + 1] = next;
    inverseScales[j] = inverse;
    logLikelihood += Math.log(sum);
  }

  /** Jumps to l + 1, and returns the last β. */
  private float[] finish() {
    float[] last = alpha[t.length];
    float sum = 0;
    for (int i = 0; i <= l; i++) {
      sum += last[i] * transitions.probability(i, l + 1);
    }
    logLikelihood += Math.log(sum);
    var beta = new float[l + 1];
    for (int i = 0; i <= l; i++) {
      beta[i] = last[i] == 0 ? 0 : transitions.probability(i, l + 1) / sum;
      jumps[i * WIDTHS + JumpWidths.width(i, l + 1)] += last[i] * beta[i];
    }
    return beta;
  }

  /** Completes word j's posteriors, and finds what arriving at each position is worth. */
  private void weigh(int j, float[] beta, float[] weights) {
    float[] posterior = posteriors[j];
    float[] emission = t[j];
    float inverse = inverseScales[j];
    for (int k = 0; k <= l; k++) {
      beta[k] *= inverse;
      posterior[k] *= beta[k];
      weights[k] = emission[k] * beta[k];
    }
    float upTo = 0;
    float onFrom = 0;
    fromLeft[0] = 0;
    fromRight[l + 1] = 0;
    for (int k = 1; k <= l; k++) {
      upTo += weights[k];
      fromLeft[k] = upTo;
      onFrom += weights[l + 1 - k];
      fromRight[l + 1 - k] = onFrom;
    }
  }

  /** Turns β_j into β_(j−1), counting the transitions on the way. */
  private void stepBack(int j, float[] beta, float[] weights) {
    float[] band = transitions.band;
    float[] from = alpha[j];
    float ofNull = t[j][0] * transitions.toNull;
    float nullPosterior = 0;
    for (int i = 0; i <= l; i++) {
      float mass = from[i];
      if (mass == 0) {
        beta[i] = 0;
        continue;
      }
      int row = i * WIDTHS;
      int shift = row + REACH - i;
      int end = Math.min(l + 1, i + REACH);
      float stay = ofNull * beta[i];
      float left = band[row + FAR_LEFT] * fromLeft[Math.max(0, i - REACH)];
      float right = band[row + FAR_RIGHT] * fromRight[end];
      float sum = stay + left + right;
      for (int k = Math.max(1, i - REACH + 1); k < end; k++) {
        float onward = band[shift + k] * weights[k];
        jumps[shift + k] += mass * onward;
        sum += onward;
      }
      jumps[row + FAR_LEFT] += mass * left;
      jumps[row + FAR_RIGHT] += mass * right;

      nullPosterior += mass * stay;
      beta[i] = sum;
    }
    posteriors[j][0] = nullPosterior;
  }

  float[][] posteriors() {
    return posteriors;
  }

  double logLikelihood() {
    return logLikelihood;
  }

  /** The expected number of jumps of one width from position i. */
  float jumps(int i, int width) {
    return jumps[i * WIDTHS + width];
  }
}
