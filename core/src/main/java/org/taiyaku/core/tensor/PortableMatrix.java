package org.taiyaku.core.tensor;

/**
 * GEMM as row updates, {@code c_i += a_ik b_k}, which the JIT vectorises where it cannot vectorise
 * a dot product. B is cut into strips of columns, each row of a strip its own array, because the
 * JIT needs every array indexed from 0.
 */
final class PortableMatrix extends PackedMatrix {
  private static final int MAX_STRIP = 1024;
  private static final int DEPTH = 4;
  private static final int ROW_BLOCK = 32;
  private static final int DEPTH_BLOCK = 32;

  private final int width;
  // [strip][k][column in strip], with k padded by zero rows to a multiple of DEPTH.
  private final float[][][] strips;

  PortableMatrix(int rows, int columns) {
    super(rows, columns);
    strips = new float[(columns + MAX_STRIP - 1) / MAX_STRIP][][];
    width = (columns + strips.length - 1) / strips.length;
    for (int s = 0; s < strips.length; s++) {
      strips[s] = Tensors.zeros((rows + DEPTH - 1) / DEPTH * DEPTH, widthOf(s));
    }
  }

  private int widthOf(int strip) {
    return Math.min(width, columns() - strip * width);
  }

  @Override
  protected float element(int k, int j) {
    return strips[j / width][k][j % width];
  }

  @Override
  protected void copyRows(float[][] b) {
    for (int s = 0; s < strips.length; s++) {
      for (int k = 0; k < rows(); k++) {
        System.arraycopy(b[k], s * width, strips[s][k], 0, widthOf(s));
      }
    }
  }

  @Override
  protected void copyColumns(int first, float[][] block) {
    // A cache line of each row at a time.
    for (int j = 0, count; j < block.length; j += count) {
      float[][] strip = strips[(first + j) / width];
      int place = (first + j) % width;
      count = Math.min(16, Math.min(width - place, block.length - j));
      for (int k = 0; k < rows(); k++) {
        float[] row = strip[k];
        for (int column = 0; column < count; column++) {
          row[place + column] = block[j + column][k];
        }
      }
    }
  }

  @Override
  protected void product(float[][] a, float[][] start, float[][] c) {
    float[][] sums = Tensors.zeros(Math.min(ROW_BLOCK, a.length), width);
    for (int s = 0; s < strips.length; s++) {
      for (int first = 0; first < a.length; first += ROW_BLOCK) {
        int count = Math.min(ROW_BLOCK, a.length - first);
        for (int i = 0; i < count; i++) {
          System.arraycopy(start[first + i], s * width, sums[i], 0, widthOf(s));
        }
        addBlock(a, first, count, strips[s], sums);
        for (int i = 0; i < count; i++) {
          System.arraycopy(sums[i], 0, c[first + i], s * width, widthOf(s));
        }
      }
    }
  }

  private void addBlock(float[][] a, int first, int count, float[][] b, float[][] sums) {
    for (int from = 0; from < rows(); from += DEPTH_BLOCK) {
      int to = Math.min(rows(), from + DEPTH_BLOCK);
      for (int i = 0; i < count; i++) {
        for (int k = from; k < to; k += DEPTH) {
          addFourRows(a[first + i], k, b, sums[i]);
        }
      }
    }
  }

  private void addFourRows(float[] a, int k, float[][] b, float[] c) {
    float a0 = a[k];
    float a1 = k + 1 < rows() ? a[k + 1] : 0;
    float a2 = k + 2 < rows() ? a[k + 2] : 0;
    float a3 = k + 3 < rows() ? a[k + 3] : 0;
    float[] b0 = b[k];
    float[] b1 = b[k + 1];
    float[] b2 = b[k + 2];
    float[] b3 = b[k + 3];
    for (int j = 0; j < b0.length; j++) {
      c[j] += a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
    }
  }
}
