package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * The functions between the two products of a feed-forward layer. The smooth ones are all {@code x
 * σ(g(x))} for an odd polynomial g, so one sigmoid kernel serves them.
 */
public enum Activation {
  /** {@code max(0, x)}. */
  RELU,
  /** {@code x Φ(x)}, where Φ is the normal distribution function (Hendrycks and Gimpel 2016). */
  GELU,
  /** The same paper's approximation, {@code x (1 + tanh(√(2/π) (x + 0.044715 x³))) / 2}. */
  GELU_TANH,
  /** {@code x σ(x)}, also called SiLU. */
  SWISH;

  /** Applies the function to every element, in place. */
  public void apply(Kernels kernels, float[][] rows) {
    var gate = new float[Shapes.columns(rows)];
    Shapes.matrix("x", rows, rows.length, gate.length);
    for (float[] x : rows) {
      switch (this) {
        case RELU -> {
          rectify(x);
          continue;
        }
        case GELU -> logitOfNormal(x, gate);
        case GELU_TANH -> cubic(x, gate);
        case SWISH -> System.arraycopy(x, 0, gate, 0, x.length);
      }
      kernels.sigmoid(gate, 0, gate.length);
      Tensors.multiply(gate, x);
    }
  }

  private static void rectify(float[] x) {
    for (int u = 0; u < x.length; u++) {
      x[u] = Math.max(0, x[u]);
    }
  }

  /** A minimax fit of {@code log(Φ / (1 − Φ))} that leaves an error under 1e-7 in x Φ(x). */
  private static void logitOfNormal(float[] x, float[] out) {
    // Two passes, because the JIT vectorises only short loop bodies.
    for (int u = 0; u < x.length; u++) {
      float z = x[u] * x[u];
      out[u] = -1.10555906e-4f + z * (7.94623e-6f + z * (-2.6729396e-7f + z * 3.6187313e-9f));
    }
    for (int u = 0; u < x.length; u++) {
      float z = x[u] * x[u];
      out[u] = x[u] * (1.5957689f + z * (0.07266782f + z * (-6.590945e-5f + z * out[u])));
    }
  }

  private static void cubic(float[] x, float[] out) {
    for (int u = 0; u < x.length; u++) {
      out[u] = 1.5957692f * x[u] * (1 + 0.044715f * x[u] * x[u]);
    }
  }
}
