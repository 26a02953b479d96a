package org.taiyaku.nmt.train;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.LstmDecoder;
import org.taiyaku.nmt.train.OutputSampler.Sample;

class GradientTest {
  private static final Kernels KERNELS = Kernels.best();
  private static final List<PiecePair> BATCH =
      List.of(
          new PiecePair(new int[] {2, 3, 4, 0}, new int[] {5, 2, 0}),
          new PiecePair(new int[] {4, 0}, new int[] {3, 3, 1, 4, 0}),
          new PiecePair(new int[] {1, 2, 2, 0}, new int[] {0}));

  /** Larger than the initial weights, so that every path carries a gradient that shows. */
  private static Weights randomWeights(Shape shape) {
    var random = new Random(7);
    Weights weights = Weights.zeros(shape);
    for (Weight weight : Weight.values()) {
      for (float[] row : weights.matrix(weight)) {
        for (int i = 0; i < row.length; i++) {
          row[i] = (weight == Weight.COVERAGE_KEY ? 2 : 0.7f) * (float) random.nextGaussian();
        }
      }
    }
    return weights;
  }

  private static WordLayers words(Network network, double dropout) {
    return new WordLayers(network, BATCH, new Dropout(dropout, 4), Workers.CALLER);
  }

  /** With dropout, the batch's six pieces and one that stands for the other three. */
  private static Sample sample(double dropout) {
    return dropout == 0
        ? Sample.all(9)
        : new Sample(new int[] {0, 1, 2, 3, 4, 5, 7}, new float[] {1, 1, 1, 1, 1, 1, 3});
  }

  private static NetworkPass pass(Weights weights, double dropout) {
    var network = new Network(KERNELS, weights);
    var output = new SampledOutput(network, sample(dropout), 0, Workers.CALLER);
    return new NetworkPass(
        network, words(network, dropout), output, BATCH, new Dropout(dropout, 1, 2, 3));
  }

  @ParameterizedTest
  @CsvSource({
    "6, 4, 0, NONE", // A readout of 4 shares the embedding's table.
    "6, 5, 0, NONE",
    "6, 4, 0.3, NONE",
    "6, 5, 0.3, NONE",
    "6, 4, 0.3, LINGUISTIC",
    "9, 4, 0.3, NEURAL"
  })
  void everyGradientAgreesWithFiniteDifferences(
      int hidden, int readout, double dropout, Coverage coverage) {
    var shape = new Shape(5, 9, 4, hidden, readout, coverage);
    Weights weights = randomWeights(shape);
    var gradient = new Gradient(KERNELS, shape);
    var transposed = PackedWeights.backward(KERNELS, weights);
    List<Tape> shards = List.of(pass(weights, dropout).backward(transposed));
    WordLayers words = words(new Network(KERNELS, weights), dropout);
    gradient.collect(
        words.backward(shards, transposed, Workers.CALLER),
        sample(dropout).pieces(),
        Workers.CALLER);

    for (Weight weight : Weights.present(shape)) {
      double largest = 0;
      for (int row = 0; row < weight.rows(shape); row++) {
        for (int i = 0; i < weight.columns(shape); i++) {
          double numeric = slope(weights, weights.matrix(weight)[row], i, dropout);
          double analytic = gradient.values().matrix(weight)[row][i];
          assertEquals(numeric, analytic, 0.004 + 0.01 * Math.abs(numeric), weight + " row " + row);
          largest = Math.max(largest, Math.abs(numeric));
        }
      }
      assertTrue(largest > 0.015, weight + " has too small a gradient to be checked: " + largest);
    }
  }

  private static double slope(Weights weights, float[] row, int i, double dropout) {
    float step = 2e-3f;
    float kept = row[i];
    row[i] = kept + step;
    double above = Arrays.stream(pass(weights, dropout).losses()).sum();
    row[i] = kept - step;
    double below = Arrays.stream(pass(weights, dropout).losses()).sum();
    row[i] = kept;
    return (above - below) / (2 * step);
  }

  @ParameterizedTest
  @EnumSource(Coverage.class)
  void theFastDecoderComputesWhatTrainingDoes(Coverage coverage) {
    Weights weights = randomWeights(new Shape(5, 9, 4, 19, 9, coverage));
    var network = new Network(KERNELS, weights);
    List<Prefix> paths =
        BATCH.stream()
            .map(
                pair ->
                    ForcedDecoding.run(
                        new LstmDecoder(network),
                        LstmDecoder.MARKERS,
                        pair.source(),
                        pair.target()))
            .toList();
    double[] losses =
        paths.stream()
            .flatMap(path -> path.steps().stream())
            .mapToDouble(step -> -step.logProbability())
            .toArray();
    assertArrayEquals(pass(weights, 0).losses(), losses, 1e-3);
  }
}
