package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * Layer normalisation (Ba, Kiros and Hinton 2016), over the elements of one vector:
 *
 * <pre>
 * y = gain ⊙ (x − mean x) / √(variance x + ε) + bias
 * </pre>
 *
 * It keeps the arrays that it is given, and may be shared between threads.
 */
public final class LayerNorm {
  private final float[] gain;
  private final float[] bias;
  private final float epsilon;
  private final boolean centred;

  /** The usual form, as in BERT and Marian. */
  public LayerNorm(float[] gain, float[] bias, float epsilon) {
    this(gain, bias, epsilon, true);
  }

  private LayerNorm(float[] gain, float[] bias, float epsilon, boolean centred) {
    Shapes.vector("bias", bias, gain.length);
    this.gain = gain;
    this.bias = bias;
    this.epsilon = epsilon;
    this.centred = centred;
  }

  /** T5's form, which subtracts no mean and adds no bias: {@code gain ⊙ x / √(mean x² + ε)}. */
  public static LayerNorm rootMeanSquare(float[] gain, float epsilon) {
    return new LayerNorm(gain, new float[gain.length], epsilon, false);
  }

  /** Normalises each row in place. */
  public void apply(Kernels kernels, float[][] rows) {
    Shapes.matrix("x", rows, rows.length, gain.length);
    for (float[] x : rows) {
      if (centred) {
        subtract(kernels.sum(x) / x.length, x);
      }
      rescale((float) (1 / Math.sqrt(kernels.dot(x, x) / x.length + epsilon)), x);
    }
  }

  private static void subtract(float mean, float[] x) {
    for (int u = 0; u < x.length; u++) {
      x[u] -= mean;
    }
  }

  private void rescale(float factor, float[] x) {
    for (int u = 0; u < x.length; u++) {
      x[u] = x[u] * factor * gain[u] + bias[u];
    }
  }
}
