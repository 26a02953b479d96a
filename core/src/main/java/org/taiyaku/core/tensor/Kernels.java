package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * The inner loops. Each output is summed in one fixed order, so a row's result never depends on the
 * rows beside it. Implementations hold no state.
 */
public interface Kernels {
  /** The fastest path that this JVM offers, chosen once. */
  static Kernels best() {
    return KernelChoice.BEST;
  }

  /** The path that needs no JVM flags. */
  static Kernels portable() {
    return new PortableKernels();
  }

  /** Names the path and says why it is in use. */
  String description();

  /** Makes room for a {@code rows × columns} right-hand matrix, all zero. */
  PackedMatrix allocate(int rows, int columns, Precision precision);

  /** The same for floats. */
  default PackedMatrix allocate(int rows, int columns) {
    return allocate(rows, columns, Precision.FLOAT32);
  }

  /** Lays out {@code b} for {@link PackedMatrix#multiply}. */
  default PackedMatrix pack(float[][] b) {
    PackedMatrix packed = allocate(b.length, Shapes.columns(b));
    packed.set(b);
    return packed;
  }

  /** Lays out {@code bᵀ} for {@link PackedMatrix#multiply}. */
  default PackedMatrix packTransposed(float[][] b) {
    PackedMatrix packed = allocate(Shapes.columns(b), b.length);
    packed.setTransposed(b);
    return packed;
  }

  /** {@code x[i] = tanh(x[i])} for {@code from <= i < to}. */
  void tanh(float[] x, int from, int to);

  /** {@code x[i] = 1 / (1 + exp(−x[i]))} for {@code from <= i < to}. */
  void sigmoid(float[] x, int from, int to);

  /** {@code out = tanh(a + b)}. */
  void tanhOfSum(float[] a, float[] b, float[] out);

  /**
   * {@code out = exp(x − shift)}, where no x exceeds {@code shift}. Returns the sum of those
   * values. Out may be x, or longer than x.
   */
  float expAndSum(float[] x, float shift, float[] out);

  /** {@code Σ a[i] b[i]}. */
  float dot(float[] a, float[] b);

  /** {@code Σ x[i]}. */
  float sum(float[] x);

  /** {@code out[p][j] = Σ x[i] rows[j][i]}, with i over part p of as many as out has rows. */
  void dots(float[] x, float[][] rows, float[][] out);

  /** {@code out[i] = Σ weights[j] rows[j][i]} for {@code from <= i < to}. */
  void weightedSum(float[] weights, float[][] rows, int from, int to, float[] out);

  /** The largest element. */
  float max(float[] x);

  /** The first index at or after {@code from} with {@code x[i] > threshold}, else the length. */
  int indexAbove(float[] x, int from, float threshold);
}
