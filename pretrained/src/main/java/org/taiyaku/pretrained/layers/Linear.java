package org.taiyaku.pretrained.layers;

import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;

/** {@code y = x Wᵀ + bias}, for each row x. */
public final class Linear {
  private final PackedMatrix matrix;
  private final float[] bias;

  Linear(PackedMatrix matrix, float[] bias) {
    this.matrix = matrix;
    this.bias = bias;
  }

  /** Wᵀ, whose columns are the rows that were stored. */
  public PackedMatrix matrix() {
    return matrix;
  }

  /** Returns y in a new matrix. */
  public float[][] apply(float[][] x) {
    return matrix.times(x, bias);
  }

  /** Writes y into the first rows of {@code out}. */
  public void apply(float[][] x, float[][] out) {
    matrix.multiply(x, Tensors.repeat(bias, x.length), out);
  }

  /** {@code residual += y}. */
  public void addTo(float[][] x, float[][] residual) {
    for (float[] row : residual) {
      Tensors.add(bias, row);
    }
    matrix.multiplyAdd(x, residual);
  }
}
