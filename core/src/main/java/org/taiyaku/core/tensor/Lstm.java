package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * One LSTM step for one sequence, after its matrix products. The four gates lie in one vector,
 * {@code [i f o g]}, each as long as the cell:
 *
 * <pre>
 * i, f, o = σ(·)    g = tanh(·)    c = f ⊙ c_previous + i ⊙ g    h = o ⊙ tanh(c)
 * </pre>
 */
public final class Lstm {
  /** How many times longer the gate vector is than the cell. */
  public static final int GATES = 4;

  private Lstm() {}

  /** Activates {@code gates} in place and writes the new {@code cell} and {@code hidden} state. */
  public static void forward(
      Kernels kernels, float[] gates, float[] previousCell, float[] cell, float[] hidden) {
    int n = cell.length;
    Shapes.vector("gates", gates, GATES * n);
    Shapes.vector("previousCell", previousCell, n);
    Shapes.vector("hidden", hidden, n);
    kernels.sigmoid(gates, 0, 3 * n);
    kernels.tanh(gates, 3 * n, 4 * n);
    for (int u = 0; u < n; u++) {
      cell[u] = gates[n + u] * previousCell[u] + gates[u] * gates[3 * n + u];
    }
    System.arraycopy(cell, 0, hidden, 0, n);
    kernels.tanh(hidden, 0, n);
    for (int u = 0; u < n; u++) {
      hidden[u] *= gates[2 * n + u];
    }
  }

  /**
   * Replaces the activated {@code gates} by the gradient of their inputs, and {@code dCell}, the
   * gradient of this step's cell, by that of the previous one.
   */
  public static void backward(
      Kernels kernels,
      float[] gates,
      float[] previousCell,
      float[] cell,
      float[] dHidden,
      float[] dCell) {
    int n = cell.length;
    Shapes.vector("gates", gates, GATES * n);
    Shapes.vector("previousCell", previousCell, n);
    Shapes.vector("dHidden", dHidden, n);
    Shapes.vector("dCell", dCell, n);
    float[] squashed = cell.clone();
    kernels.tanh(squashed, 0, n);
    for (int u = 0; u < n; u++) {
      float i = gates[u];
      float f = gates[n + u];
      float o = gates[2 * n + u];
      float g = gates[3 * n + u];
      float dc = dCell[u] + dHidden[u] * o * (1 - squashed[u] * squashed[u]);
      gates[u] = dc * g * i * (1 - i);
      gates[n + u] = dc * previousCell[u] * f * (1 - f);
      gates[2 * n + u] = dHidden[u] * squashed[u] * o * (1 - o);
      gates[3 * n + u] = dc * i * (1 - g * g);
      dCell[u] = dc * f;
    }
  }
}
