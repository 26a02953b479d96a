package org.taiyaku.core.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.taiyaku.core.tensor.support.Shapes;

/** Shaping, and arithmetic plain enough for the JIT to vectorise on either kernel path. */
public final class Tensors {
  private Tensors() {}

  /** A new matrix. */
  public static float[][] zeros(int rows, int columns) {
    var matrix = new float[rows][];
    // Row by row: the JIT inlines this, but calls the runtime for new float[rows][columns].
    for (int i = 0; i < rows; i++) {
      matrix[i] = new float[columns];
    }
    return matrix;
  }

  /** A matrix whose rows are all the same array. */
  public static float[][] repeat(float[] row, int count) {
    var matrix = new float[count][];
    Arrays.fill(matrix, row);
    return matrix;
  }

  /** The chosen rows, shared with {@code matrix}. */
  public static float[][] select(float[][] matrix, int[] rows) {
    var selected = new float[rows.length][];
    for (int i = 0; i < rows.length; i++) {
      selected[i] = matrix[rows[i]];
    }
    return selected;
  }

  /** The rows of several matrices one after another, shared with them. */
  public static float[][] stack(List<float[][]> matrices) {
    return matrices.stream().flatMap(Arrays::stream).toArray(float[][]::new);
  }

  /** A copy that shares nothing. */
  public static float[][] copy(float[][] matrix) {
    return Arrays.stream(matrix).map(float[]::clone).toArray(float[][]::new);
  }

  /** A copy of the columns {@code from} to {@code to}, exclusive. */
  public static float[][] columns(float[][] matrix, int from, int to) {
    var columns = new float[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      Objects.checkFromToIndex(from, to, matrix[i].length);
      columns[i] = Arrays.copyOfRange(matrix[i], from, to);
    }
    return columns;
  }

  /** Two matrices side by side. */
  public static float[][] beside(float[][] left, float[][] right) {
    Shapes.matrix("right", right, left.length, Shapes.columns(right));
    var joined = new float[left.length][];
    for (int i = 0; i < joined.length; i++) {
      joined[i] = Arrays.copyOf(left[i], left[i].length + right[i].length);
      System.arraycopy(right[i], 0, joined[i], left[i].length, right[i].length);
    }
    return joined;
  }

  /** Fills the rows of {@code out} with the columns of {@code matrix} from {@code firstColumn}. */
  public static void transpose(float[][] matrix, int firstColumn, float[][] out) {
    Shapes.matrix("out", out, out.length, matrix.length);
    int k = 0;
    for (; k + 4 <= matrix.length; k += 4) {
      float[] row0 = matrix[k];
      float[] row1 = matrix[k + 1];
      float[] row2 = matrix[k + 2];
      float[] row3 = matrix[k + 3];
      for (int i = 0; i < out.length; i++) {
        float[] column = out[i];
        column[k] = row0[firstColumn + i];
        column[k + 1] = row1[firstColumn + i];
        column[k + 2] = row2[firstColumn + i];
        column[k + 3] = row3[firstColumn + i];
      }
    }
    for (; k < matrix.length; k++) {
      for (int i = 0; i < out.length; i++) {
        out[i][k] = matrix[k][firstColumn + i];
      }
    }
  }

  /** {@code y += x}. */
  public static void add(float[] x, float[] y) {
    Shapes.vector("x", x, y.length);
    for (int i = 0; i < y.length; i++) {
      y[i] += x[i];
    }
  }

  /** {@code y += factor x}. */
  public static void addScaled(float factor, float[] x, float[] y) {
    Shapes.vector("x", x, y.length);
    for (int i = 0; i < y.length; i++) {
      y[i] += factor * x[i];
    }
  }

  /** {@code x *= factor}. */
  public static void scale(float factor, float[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] *= factor;
    }
  }

  /** {@code y *= x}, element by element. */
  public static void multiply(float[] x, float[] y) {
    Shapes.vector("x", x, y.length);
    for (int i = 0; i < y.length; i++) {
      y[i] *= x[i];
    }
  }
}
