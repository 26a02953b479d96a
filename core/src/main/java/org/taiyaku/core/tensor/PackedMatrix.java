package org.taiyaku.core.tensor;

/**
 * The right-hand matrix B of a product (GEMM), {@code k × n}, laid out for one kernel path. Weights
 * are packed once and multiplied many times, from any number of threads.
 */
public interface PackedMatrix {
  /** The number of columns, n. */
  int columns();

  /** Copies in B, given as {@code k × n}. */
  void set(float[][] b);

  /** Copies in B, given as its transpose, {@code n × k}. */
  void setTransposed(float[][] transposed);

  /**
   * {@code C = start + A B}, with A {@code m × k} and the others {@code m × n}. The rows of {@code
   * start} may be those of C, or all one bias vector.
   */
  void multiply(float[][] a, float[][] start, float[][] c);

  /** {@code C += A B}. */
  default void multiplyAdd(float[][] a, float[][] c) {
    multiply(a, c, c);
  }

  /** Returns {@code start + A B} in a new matrix. */
  default float[][] times(float[][] a, float[][] start) {
    float[][] c = Tensors.zeros(a.length, columns());
    multiply(a, start, c);
    return c;
  }

  /** Returns {@code bias + A B} in a new matrix. */
  default float[][] times(float[][] a, float[] bias) {
    return times(a, Tensors.repeat(bias, a.length));
  }

  /** Returns {@code A B} in a new matrix. */
  default float[][] times(float[][] a) {
    float[][] c = Tensors.zeros(a.length, columns());
    multiplyAdd(a, c);
    return c;
  }
}
