package org.taiyaku.core.tensor;

import java.util.Objects;
import org.taiyaku.core.tensor.support.Shapes;

/**
 * The right-hand matrix B of a product (GEMM), {@code k × n}, laid out for one kernel path. Weights
 * are packed once and multiplied many times, from any number of threads.
 */
public abstract class PackedMatrix {
  private final int rows;
  private final int columns;

  /** For a kernel path. Other code gets its matrices from {@link Kernels}. */
  protected PackedMatrix(int rows, int columns) {
    if (rows < 1 || columns < 1) {
      throw new IllegalArgumentException("B is " + rows + " by " + columns + ", and so is empty");
    }
    this.rows = rows;
    this.columns = columns;
  }

  /** The number of rows, k. */
  public final int rows() {
    return rows;
  }

  /** The number of columns, n. */
  public final int columns() {
    return columns;
  }

  /** Copies in B, given as {@code k × n}. */
  public final void set(float[][] b) {
    Shapes.matrix("B", b, rows, columns);
    copyRows(b);
  }

  /** Copies in B, given as its transpose, {@code n × k}. */
  public final void setTransposed(float[][] transposed) {
    Shapes.matrix("the transpose of B", transposed, columns, rows);
    copyColumns(0, transposed);
  }

  /** Copies in some columns of B, from {@code first} on, so that a large B can come in blocks. */
  public final void setColumns(int first, float[][] block) {
    Objects.checkFromIndexSize(first, block.length, columns);
    Shapes.matrix("the transpose of the block", block, block.length, rows);
    copyColumns(first, block);
  }

  /**
   * {@code C = start + A B}, with A {@code m × k} and the others {@code m × n}. The rows of {@code
   * start} may be those of C, or all one bias vector. Those of A may not be those of C. A C that
   * serves many calls may have spare rows, which are left alone.
   */
  public final void multiply(float[][] a, float[][] start, float[][] c) {
    Shapes.matrix("A", a, a.length, rows);
    Shapes.matrix("start", start, a.length, columns);
    Shapes.matrix("C", c, Math.max(a.length, c.length), columns);
    for (int i = 0; i < a.length; i++) {
      if (a[i] == c[i]) {
        throw new IllegalArgumentException("C would overwrite A while it is read");
      }
    }
    product(a, start, c);
  }

  /** {@code C += A B}. */
  public final void multiplyAdd(float[][] a, float[][] c) {
    multiply(a, c, c);
  }

  /** Returns {@code start + A B} in a new matrix. */
  public final float[][] times(float[][] a, float[][] start) {
    float[][] c = Tensors.zeros(a.length, columns());
    multiply(a, start, c);
    return c;
  }

  /** Returns {@code bias + A B} in a new matrix. */
  public final float[][] times(float[][] a, float[] bias) {
    return times(a, Tensors.repeat(bias, a.length));
  }

  /** Returns {@code A B} in a new matrix. */
  public final float[][] times(float[][] a) {
    float[][] c = Tensors.zeros(a.length, columns());
    multiplyAdd(a, c);
    return c;
  }

  /** Copies column j into {@code out}, so that tied embeddings need be held only once. */
  public final void column(int j, float[] out) {
    Objects.checkIndex(j, columns);
    Shapes.vector("out", out, rows);
    for (int k = 0; k < rows; k++) {
      out[k] = element(k, j);
    }
  }

  /** B at row k and column j. */
  protected abstract float element(int k, int j);

  /** {@link #set}, once the shape is checked. */
  protected abstract void copyRows(float[][] b);

  /** {@link #setColumns}, once the shape is checked. */
  protected abstract void copyColumns(int first, float[][] block);

  /** {@link #multiply}, once the shapes are checked. */
  protected abstract void product(float[][] a, float[][] start, float[][] c);
}
