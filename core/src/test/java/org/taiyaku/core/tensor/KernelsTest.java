package org.taiyaku.core.tensor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.function.Executable;

/** Both paths against plain loops in double precision, at sizes that fit no vector or tile. */
class KernelsTest {
  static final List<Kernels> PATHS = List.of(Kernels.best(), Kernels.portable());

  static float[] vector(Random random, int length, double spread) {
    var vector = new float[length];
    for (int i = 0; i < length; i++) {
      vector[i] = (float) (spread * random.nextGaussian());
    }
    return vector;
  }

  static float[][] matrix(Random random, int rows, int columns) {
    return IntStream.range(0, rows)
        .mapToObj(i -> vector(random, columns, 1))
        .toArray(float[][]::new);
  }

  @Example
  void theFlagDecidesThePath() {
    boolean flagged = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    String path = Kernels.best().description();
    assertTrue(path.startsWith(flagged ? "vector" : "portable"), path);
  }

  @Property(seed = "1")
  void smallProducts(
      @ForAll @IntRange(min = 1, max = 19) int m,
      @ForAll @IntRange(min = 1, max = 140) int n,
      @ForAll @IntRange(min = 1, max = 19) int k) {
    checkProduct(m, n, k);
  }

  @Example
  void productsThatCrossEveryBlock() {
    // Past 256 rows, a depth of 1,024 and a group of panels; then past a strip of 1,024 columns.
    checkProduct(269, 103, 1031);
    checkProduct(5, 35, 2051);
    checkProduct(3, 2051, 9);
  }

  private static void checkProduct(int m, int n, int k) {
    var random = new Random(m + 100L * n + k);
    float[][] a = matrix(random, m, k);
    float[][] b = matrix(random, k, n);
    float[][] start = matrix(random, m, n);
    float[][] transposed = Tensors.zeros(n, k);
    Tensors.transpose(b, 0, transposed);
    for (Kernels kernels : PATHS) {
      float[][] c = kernels.pack(b).times(a, start);
      float[][] inPlace = Tensors.copy(start);
      kernels.packTransposed(transposed).multiplyAdd(a, inPlace);
      assertArrayEquals(c, inPlace);
      PackedMatrix inBlocks = kernels.allocate(k, n);
      inBlocks.setColumns(n / 3, Arrays.copyOfRange(transposed, n / 3, n));
      inBlocks.setColumns(0, Arrays.copyOf(transposed, n / 3));
      assertArrayEquals(c, inBlocks.times(a, start));
      var column = new float[k];
      kernels.pack(b).column(n - 1, column);
      assertArrayEquals(transposed[n - 1], column);
      for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
          double sum = start[i][j];
          for (int p = 0; p < k; p++) {
            sum += (double) a[i][p] * b[p][j];
          }
          assertEquals(sum, c[i][j], 1e-6 * (k + 3));
        }
      }
      float[][] alone = kernels.pack(b).times(new float[][] {a[m - 1]}, start[m - 1]);
      assertArrayEquals(c[m - 1], alone[0], "a row does not depend on its batch, to the last bit");
    }
  }

  @Property(seed = "2")
  void activations(@ForAll long seed, @ForAll @IntRange(min = 2, max = 70) int length) {
    float[] x = vector(new Random(seed), length, 5);
    x[length / 2] = seed % 2 == 0 ? 1e30f : -1e30f;
    for (Kernels kernels : PATHS) {
      float[] tanh = x.clone();
      float[] sigmoid = x.clone();
      var ofSum = new float[length];
      kernels.tanh(tanh, 1, length);
      kernels.sigmoid(sigmoid, 1, length);
      kernels.tanhOfSum(x, x, ofSum);
      assertEquals(x[0], tanh[0]);
      assertEquals(x[0], sigmoid[0]);
      for (int i = 1; i < length; i++) {
        assertEquals(Math.tanh(x[i]), tanh[i], 1e-6);
        assertEquals(1 / (1 + Math.exp(-x[i])), sigmoid[i], 1e-6);
        assertEquals(Math.tanh(2.0 * x[i]), ofSum[i], 1e-6);
      }
    }
  }

  @Property(seed = "3")
  void reductionsAndSoftmax(@ForAll long seed, @ForAll @IntRange(min = 1, max = 70) int length) {
    var random = new Random(seed);
    float[] x = vector(random, length, seed % 2 == 0 ? 2 : 30);
    float[] y = vector(random, length, 1);
    double[] exact = IntStream.range(0, length).mapToDouble(i -> x[i]).toArray();
    double normalizer = Math.log(Arrays.stream(exact).map(Math::exp).sum());
    int from = random.nextInt(length);
    for (Kernels kernels : PATHS) {
      assertEquals(Arrays.stream(exact).max().orElseThrow(), kernels.max(x));
      assertEquals(
          IntStream.range(0, length).mapToDouble(i -> exact[i] * y[i]).sum(),
          kernels.dot(x, y),
          1e-3);
      assertEquals(
          IntStream.range(from, length).filter(i -> y[i] > 1.5f).findFirst().orElse(length),
          kernels.indexAbove(y, from, 1.5f));
      assertEquals(normalizer, Softmax.logSumExp(kernels, x, new float[length]), 1e-5);
      float[] p = x.clone();
      Softmax.forward(kernels, p);
      for (int i = 0; i < length; i++) {
        assertEquals(Math.exp(exact[i] - normalizer), p[i], 1e-5);
      }
    }
  }

  @Example
  void wrongShapesAreRefused() {
    float[] two = {1, 2};
    float[] three = {1, 2, 3};
    float[][] square = {{1, 2}, {3, 4}};
    for (Kernels kernels : PATHS) {
      PackedMatrix b = kernels.pack(square);
      var attention = new MultiHeadAttention(kernels, 1, 2);
      List<Executable> calls =
          List.of(
              () -> b.times(new float[][] {three}),
              () -> b.times(new float[][] {two, {1}}),
              () -> b.times(square, three),
              () -> b.multiply(square, square, new float[1][2]),
              () -> b.multiplyAdd(square, square),
              () -> b.set(new float[3][2]),
              () -> b.setTransposed(new float[2][3]),
              () -> kernels.pack(new float[][] {two, three}),
              () -> kernels.pack(new float[0][]),
              () -> kernels.dot(two, three),
              () -> kernels.tanhOfSum(three, three, two),
              () -> b.column(0, three),
              () -> kernels.dots(two, square, new float[1][3]),
              () -> kernels.dots(two, square, new float[3][2]),
              () -> kernels.weightedSum(three, square, 0, 2, two),
              () -> Tensors.add(three, two),
              () -> Lstm.forward(kernels, new float[9], two, two, two),
              () -> Attention.addContext(new float[1], square, two),
              () -> new LayerNorm(three, three, 0).apply(kernels, square),
              () -> attention.pack(square, new float[3][2]),
              () -> attention.attend(three, square, square, MultiHeadAttention.Observer.NONE));
      calls.forEach(call -> assertThrows(IllegalArgumentException.class, call));
      assertThrows(IndexOutOfBoundsException.class, () -> kernels.sigmoid(two, 0, 3));
      assertThrows(IndexOutOfBoundsException.class, () -> Tensors.columns(square, 1, 3));
      assertArrayEquals(new float[] {1, 2}, two, "a refused call changes nothing");
    }
  }

  @Example
  void smoothedCrossEntropy() {
    for (Kernels kernels : PATHS) {
      float[] logits = {0, (float) Math.log(3), (float) Math.log(4), (float) Math.log(2)};
      assertEquals(-Math.log(0.3), Softmax.crossEntropy(kernels, logits, 1, 0.2f), 1e-5);
      // p = (0.1, 0.3, 0.4, 0.2), and the target is (0.05, 0.85, 0.05, 0.05).
      assertArrayEquals(new float[] {0.05f, -0.55f, 0.35f, 0.15f}, logits, 1e-5f);
    }
  }

  @Property(seed = "4", tries = 30)
  void lstmAndAttentionFollowTheirEquations(@ForAll @IntRange(min = 1, max = 40) int n) {
    var random = new Random(n);
    float[] x = vector(random, 4 * n, 2);
    float[] previous = vector(random, n, 1);
    float[] v = vector(random, n, 1);
    float[][] keys = matrix(random, 2, n);
    for (Kernels kernels : PATHS) {
      var cell = new float[n];
      var hidden = new float[n];
      Lstm.forward(kernels, x.clone(), previous, cell, hidden);
      double energyGap = 0;
      for (int u = 0; u < n; u++) {
        double c = sigmoid(x[n + u]) * previous[u] + sigmoid(x[u]) * Math.tanh(x[3 * n + u]);
        assertEquals(c, cell[u], 1e-5);
        assertEquals(sigmoid(x[2 * n + u]) * Math.tanh(c), hidden[u], 1e-5);
        energyGap +=
            v[u] * (Math.tanh(previous[u] + keys[0][u]) - Math.tanh(previous[u] + keys[1][u]));
      }
      float[] alpha = new Attention(kernels, v).weights(previous, keys);
      assertEquals(sigmoid(energyGap), alpha[0], 1e-5);
      assertEquals(sigmoid(-energyGap), alpha[1], 1e-5);
    }
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
