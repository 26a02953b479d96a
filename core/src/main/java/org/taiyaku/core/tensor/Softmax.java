package org.taiyaku.core.tensor;

/** {@code p_w = exp(x_w) / Σ exp(x)}, shifted by the largest x so that nothing overflows. */
public final class Softmax {
  private Softmax() {}

  /** Replaces x by p, and returns {@code log Σ exp(x)}. */
  public static double forward(Kernels kernels, float[] x) {
    float max = kernels.max(x);
    float sum = kernels.expAndSum(x, max, x);
    Tensors.scale(1 / sum, x);
    return max + Math.log(sum);
  }

  /** Returns {@code dx_w = p_w (dp_w − Σ p dp)}. */
  public static float[] backward(Kernels kernels, float[] p, float[] dp) {
    float mean = kernels.dot(p, dp);
    var dx = new float[p.length];
    for (int w = 0; w < p.length; w++) {
      dx[w] = p[w] * (dp[w] - mean);
    }
    return dx;
  }

  /** Returns {@code log Σ exp(x)}, which is {@code x_w − log p_w}, and leaves x alone. */
  public static double logSumExp(Kernels kernels, float[] x, float[] scratch) {
    float max = kernels.max(x);
    return max + Math.log(kernels.expAndSum(x, max, scratch));
  }

  /**
   * Replaces x by the gradient of the cross-entropy against a target that puts {@code 1 −
   * smoothing} on the label and spreads the rest evenly. Returns {@code −log p_label}.
   */
  public static double crossEntropy(Kernels kernels, float[] x, int label, float smoothing) {
    float labelLogit = x[label];
    double loss = forward(kernels, x) - labelLogit;
    float share = smoothing / x.length;
    for (int w = 0; w < x.length; w++) {
      x[w] -= share;
    }
    x[label] -= 1 - smoothing;
    return loss;
  }
}
