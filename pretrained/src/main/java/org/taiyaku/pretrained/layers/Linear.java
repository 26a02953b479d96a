package org.taiyaku.pretrained.layers;

import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.folder.WeightFile;

/** {@code y = x Wᵀ + bias}, for each row x. */
public final class Linear {
  private final PackedMatrix matrix;
  private final float[] bias;

  /** Packs W, which is stored as {@code outputs × inputs}. */
  public Linear(Kernels kernels, StoredTensor weight, float[] bias) {
    PackedMatrix packed = kernels.allocate(weight.columns(), weight.rows());
    weight.forEachBlock((block, first) -> packed.setColumns(first, block));
    this.matrix = packed;
    this.bias = bias;
  }

  /** Reads {@code name.weight} and {@code name.bias}. */
  public static Linear read(
      Kernels kernels, WeightFile file, String name, int inputs, int outputs) {
    return new Linear(
        kernels,
        file.get(name + ".weight", outputs, inputs),
        file.get(name + ".bias", outputs).vector());
  }

  /** Reads {@code name.weight}, for a layer that has no bias. */
  public static Linear readUnbiased(
      Kernels kernels, WeightFile file, String name, int inputs, int outputs) {
    return new Linear(kernels, file.get(name + ".weight", outputs, inputs), new float[outputs]);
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
