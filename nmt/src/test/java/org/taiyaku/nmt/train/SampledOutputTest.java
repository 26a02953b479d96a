package org.taiyaku.nmt.train;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Softmax;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.train.OutputSampler.Sample;

class SampledOutputTest {
  private static final int PIECES = 200;
  private static final int LABEL = 150;
  private static final Network NETWORK =
      new Network(Kernels.best(), Weights.initial(new Shape(2, PIECES, 4, 4, 4), 1));
  private static final float[][] READOUT = {{1, -2, 0.5f, 1}};
  // Piece w occurs about 200 / w times.
  private static final List<PiecePair> CORPUS =
      IntStream.rangeClosed(1, PIECES)
          .mapToObj(n -> new PiecePair(new int[] {0}, IntStream.range(0, PIECES / n).toArray()))
          .toList();
  private static final List<PiecePair> BATCH =
      List.of(new PiecePair(new int[] {0}, new int[] {LABEL, 0}));

  private static float[] plainLogits() {
    return NETWORK.affine(READOUT, NETWORK.shape().output(), Weight.OUTPUT_BIAS)[0];
  }

  @Test
  void theSampledSumIsTheWholeOneOnAverage() {
    var sampler = new OutputSampler(CORPUS, PIECES, 40);
    var random = new SplittableRandom(1);
    int draws = 2000;
    double size = 0;
    double inverse = 0;
    for (int draw = 0; draw < draws; draw++) {
      Sample sample = sampler.draw(BATCH, random);
      var output = new SampledOutput(NETWORK, sample, 0, Workers.CALLER);
      size += sample.pieces().length;
      inverse += Math.exp(output.crossEntropy(output.logits(READOUT)[0], LABEL));
    }
    // 1 / p is the sum, over a term that no sample changes.
    double whole = Math.exp(Softmax.crossEntropy(Kernels.best(), plainLogits(), LABEL, 0));
    assertEquals(1, inverse / draws / whole, 0.02);
    assertEquals(41, size / draws, 1);
  }

  @Test
  void aSmallVocabularyGetsThePlainSmoothedLoss() {
    Sample sample = new OutputSampler(CORPUS, PIECES, PIECES).draw(BATCH, new SplittableRandom(1));
    var output = new SampledOutput(NETWORK, sample, 0.1f, Workers.CALLER);
    float[] expected = plainLogits();
    float[] actual = output.logits(READOUT)[0];
    assertEquals(
        Softmax.crossEntropy(Kernels.best(), expected, LABEL, 0.1f),
        output.crossEntropy(actual, LABEL),
        1e-5);
    assertArrayEquals(expected, actual, 1e-6f);
  }
}
