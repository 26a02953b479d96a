package org.taiyaku.core.tensor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.taiyaku.core.tensor.KernelsTest.PATHS;
import static org.taiyaku.core.tensor.KernelsTest.matrix;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Both paths against the rounding's definition, and plain loops in double precision. */
class Int8MatrixTest {
  private static PackedMatrix packed(Kernels kernels, float[]... columns) {
    PackedMatrix b = kernels.allocate(columns[0].length, columns.length, Precision.INT8);
    b.setTransposed(columns);
    return b;
  }

  @Example
  void aWorkedExample() {
    for (Kernels kernels : PATHS) {
      // The scales are 2, 1/2 and 0. The columns become (254, −4, 0) and (−63.5, 10, 1.5).
      PackedMatrix b = kernels.allocate(3, 3, Precision.INT8);
      b.set(new float[][] {{254, -63.5f, 0}, {-3.2f, 10.2f, 0}, {0.9f, 1.3f, 0}});
      float[][] c = b.times(new float[][] {{1, 2, 4}, {0, 0, 0}}, new float[] {1, 1, 1});
      assertArrayEquals(new float[] {247, -36.5f, 1}, c[0], 1e-3f);
      assertArrayEquals(new float[] {1, 1, 1}, c[1]);
    }
  }

  @Property(seed = "1", tries = 100)
  void productsAreThoseOfTheRoundedWeights(
      @ForAll @IntRange(min = 1, max = 19) int m,
      @ForAll @IntRange(min = 1, max = 140) int n,
      @ForAll @IntRange(min = 1, max = 37) int k) {
    var random = new Random(m + 100L * n + k);
    float[][] a = matrix(random, m, k);
    float[][] columns = matrix(random, n, k);
    float[][] start = matrix(random, m, n);
    for (Kernels kernels : PATHS) {
      // Other weights first, and then these in two blocks, which must replace them.
      PackedMatrix b = packed(kernels, matrix(random, n, k));
      b.setColumns(n / 3, Arrays.copyOfRange(columns, n / 3, n));
      b.setColumns(0, Arrays.copyOf(columns, n / 3));
      float[][] c = Tensors.copy(start);
      b.multiplyAdd(a, c);
      var held = new float[k];
      for (int j = 0; j < n; j++) {
        b.column(j, held);
        assertArrayEquals(rounded(columns[j]), held, 1e-6f);
        for (int i = 0; i < m; i++) {
          double sum = start[i][j];
          for (int p = 0; p < k; p++) {
            sum += (double) a[i][p] * held[p];
          }
          assertEquals(sum, c[i][j], 1e-6 * k * Math.sqrt(k) + 1e-5);
        }
      }
      float[][] alone = b.times(new float[][] {a[m - 1]}, start[m - 1]);
      assertArrayEquals(c[m - 1], alone[0], "a row does not depend on its batch, to the last bit");
    }
  }

  private static float[] rounded(float[] column) {
    float largest = 0;
    for (float weight : column) {
      largest = Math.max(largest, Math.abs(weight));
    }
    float scale = largest / 127;
    var rounded = new float[column.length];
    for (int k = 0; k < column.length; k++) {
      rounded[k] = scale * (float) Math.rint(column[k] / scale);
    }
    return rounded;
  }

  @Example
  void productsThatCrossEveryBlock() {
    productsAreThoseOfTheRoundedWeights(69, 70, 261);
    productsAreThoseOfTheRoundedWeights(3, 2051, 9);
  }

  @Example
  void theLargestSumDoesNotOverflow() {
    var ones = new float[4099];
    Arrays.fill(ones, 1);
    for (Kernels kernels : PATHS) {
      for (float size : new float[] {1e-20f, -1, 1e20f}) {
        float[] x = ones.clone();
        Tensors.scale(size, x);
        float sum = packed(kernels, ones).times(new float[][] {x})[0][0];
        assertEquals(ones.length, sum / size, 2);
      }
    }
  }

  @Example
  void aValueThatIsNoNumberIsNotHidden() {
    for (Kernels kernels : PATHS) {
      for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
        float[][] c =
            packed(kernels, new float[] {1, bad}, new float[] {1, 1})
                .times(new float[][] {{1, 1}, {1, bad}});
        assertFalse(Float.isFinite(c[0][0]));
        assertFalse(Float.isFinite(c[1][1]));
        assertEquals(2, c[0][1], 1e-5);
      }
    }
  }
}
