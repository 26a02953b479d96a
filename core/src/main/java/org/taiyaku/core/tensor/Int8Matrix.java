package org.taiyaku.core.tensor;

/**
 * A matrix at {@link Precision#INT8}. Each column j is rounded to whole steps of its own scale, so
 * the scale can wait until the end of a sum:
 *
 * <pre>
 * scale_j = max_k |b_kj| / 127    q_kj = round(b_kj / scale_j)    (A B)_ij ≈ scale_j Σ_k a_ik q_kj
 * </pre>
 */
public abstract class Int8Matrix extends PackedMatrix {
  /** The largest |q|. */
  protected static final int MAX_STEPS = 127;

  // A float of this size has no fraction, so adding it rounds, and the JIT vectorises that.
  private static final float ROUNDER = 0x1.8p23f;

  /** The scale of each column. */
  protected final float[] scales;

  private final Kernels kernels;

  /** For a kernel path. Other code gets its matrices from {@link Kernels}. */
  protected Int8Matrix(Kernels kernels, int rows, int columns) {
    super(rows, columns);
    this.kernels = kernels;
    scales = new float[columns];
  }

  @Override
  protected final float element(int k, int j) {
    return scales[j] * steps(k, j);
  }

  @Override
  protected final void copyRows(float[][] b) {
    float[][] transposed = Tensors.zeros(/* rows= */ columns(), /* columns= */ rows());
    Tensors.transpose(b, 0, transposed);
    copyColumns(0, transposed);
  }

  @Override
  protected final void copyColumns(int first, float[][] block) {
    var steps = new float[rows()];
    for (int j = 0; j < block.length; j++) {
      magnitudes(block[j], steps);
      // Bytes cannot hold a weight that is no number, so the scale passes it on to the products.
      float scale = kernels.max(steps) / MAX_STEPS + 0 * kernels.sum(steps);
      round(block[j], Math.max(scale, Float.MIN_NORMAL), steps);
      scales[first + j] = scale;
      setSteps(first + j, steps);
    }
  }

  private static void magnitudes(float[] x, float[] out) {
    for (int k = 0; k < x.length; k++) {
      out[k] = Math.abs(x[k]);
    }
  }

  private static void round(float[] x, float scale, float[] out) {
    for (int k = 0; k < x.length; k++) {
      out[k] = (x[k] / scale + ROUNDER) - ROUNDER;
    }
  }

  /** q at row k and column j. */
  protected abstract int steps(int k, int j);

  /** Stores column j of q, which is given as whole floats. */
  protected abstract void setSteps(int j, float[] steps);
}
