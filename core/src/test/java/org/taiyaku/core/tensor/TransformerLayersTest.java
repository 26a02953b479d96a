package org.taiyaku.core.tensor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.core.tensor.KernelsTest.PATHS;
import static org.taiyaku.core.tensor.KernelsTest.matrix;
import static org.taiyaku.core.tensor.KernelsTest.vector;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Both paths against the equations in double precision. */
class TransformerLayersTest {
  @Property(seed = "1", tries = 30)
  void layerNorm(@ForAll @IntRange(min = 2, max = 70) int n) {
    var random = new Random(n);
    float[] x = vector(random, n, 3);
    float[] gain = vector(random, n, 1);
    float[] bias = vector(random, n, 1);
    double mean = IntStream.range(0, n).mapToDouble(u -> x[u]).sum() / n;
    double square = IntStream.range(0, n).mapToDouble(u -> x[u] * x[u]).sum() / n;
    for (Kernels kernels : PATHS) {
      float[][] usual = {x.clone()};
      float[][] uncentred = {x.clone()};
      new LayerNorm(gain, bias, 0.1f).apply(kernels, usual);
      LayerNorm.rootMeanSquare(gain, 0.1f).apply(kernels, uncentred);
      for (int u = 0; u < n; u++) {
        double deviation = Math.sqrt(square - mean * mean + 0.1);
        assertEquals(gain[u] * (x[u] - mean) / deviation + bias[u], usual[0][u], 1e-5);
        assertEquals(gain[u] * x[u] / Math.sqrt(square + 0.1), uncentred[0][u], 1e-5);
      }
    }
  }

  @Example
  void activations() {
    Map<Activation, DoubleUnaryOperator> equations =
        Map.of(
            Activation.RELU, x -> Math.max(0, x),
            Activation.GELU, x -> x * normalDistribution(x),
            Activation.GELU_TANH,
                x -> x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x))) / 2,
            Activation.SWISH, x -> x / (1 + Math.exp(-x)));
    float[] x = vector(new Random(1), 301, 4);
    x[0] = 3000;
    x[1] = -3000;
    for (Kernels kernels : PATHS) {
      equations.forEach(
          (activation, equation) -> {
            float[][] y = {x.clone()};
            activation.apply(kernels, y);
            for (int u = 0; u < x.length; u++) {
              assertEquals(
                  equation.applyAsDouble(x[u]),
                  y[0][u],
                  1e-6 * (1 + Math.abs(x[u])),
                  activation + " " + x[u]);
            }
          });
    }
  }

  /** Φ(x), by the midpoint rule. */
  private static double normalDistribution(double x) {
    double step = Math.max(-8, Math.min(8, x)) / 2000;
    double area =
        IntStream.range(0, 2000)
            .mapToDouble(k -> Math.exp(-Math.pow((k + 0.5) * step, 2) / 2))
            .sum();
    return 0.5 + area * step / Math.sqrt(2 * Math.PI);
  }

  @Property(seed = "2", tries = 30)
  void maskedAttention(
      @ForAll @IntRange(min = 1, max = 3) int heads,
      @ForAll @IntRange(min = 1, max = 70) int size,
      @ForAll @IntRange(min = 1, max = 40) int length) {
    var random = new Random(length);
    float[][] queries = matrix(random, length, heads * size);
    float[][] keys = matrix(random, length, heads * size);
    float[][] values = matrix(random, length, heads * size);
    var weightOfFirst = new float[heads][length];
    var causal =
        new MultiHeadAttention.Observer() {
          @Override
          public void energies(int head, int query, float[] energies) {
            Arrays.fill(energies, query + 1, length, Float.NEGATIVE_INFINITY);
          }

          @Override
          public void weights(int head, int query, float[] weights) {
            weightOfFirst[head][query] = weights[0];
          }
        };
    for (Kernels kernels : PATHS) {
      var attention = new MultiHeadAttention(kernels, heads, size);
      float[][] together = attention.attend(queries, attention.pack(keys, values), causal);
      for (int i = 0; i < length; i++) {
        float[] alone =
            attention.attend(
                queries[i],
                Arrays.copyOf(keys, i + 1),
                Arrays.copyOf(values, i + 1),
                MultiHeadAttention.Observer.NONE);
        for (int head = 0; head < heads; head++) {
          double[] alpha = weights(queries[i], Arrays.copyOf(keys, i + 1), head * size, size);
          assertEquals(alpha[0], weightOfFirst[head][i], 1e-5);
          for (int u = head * size; u < (head + 1) * size; u++) {
            double context = 0;
            for (int j = 0; j <= i; j++) {
              context += alpha[j] * values[j][u];
            }
            assertEquals(context, together[i][u], 2e-5);
            assertEquals(context, alone[u], 2e-5);
          }
        }
      }
    }
  }

  private static double[] weights(float[] query, float[][] keys, int from, int size) {
    var alpha = new double[keys.length];
    for (int j = 0; j < keys.length; j++) {
      for (int u = from; u < from + size; u++) {
        alpha[j] += query[u] * keys[j][u] / Math.sqrt(size);
      }
    }
    double sum = Arrays.stream(alpha).map(Math::exp).sum();
    return Arrays.stream(alpha).map(energy -> Math.exp(energy) / sum).toArray();
  }
}
