package org.taiyaku.nmt.train;

import static org.taiyaku.core.tensor.Tensors.zeros;
import static org.taiyaku.nmt.network.Weight.COVERAGE_ATTENTION;
import static org.taiyaku.nmt.network.Weight.COVERAGE_EMBEDDING;
import static org.taiyaku.nmt.network.Weight.COVERAGE_STATE;
import static org.taiyaku.nmt.network.Weight.COVERAGE_WORD;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.NeuralCoverage;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;
import org.taiyaku.nmt.subword.Subwords;

/** {@link NeuralCoverage} in training. */
final class NeuralCoveragePass extends CoveragePass<NeuralCoverage> {
  private final int size;
  private final int[] previousPieces;
  private final float[][] wordGates;
  private final float[][] dWordGates;
  private final float[][] dAttention;
  private final float[][][] dCells;

  NeuralCoveragePass(Network network, WordLayers words, EncoderPass source, Sequences target) {
    super(network, source, target, NeuralCoverage.start(network, source.source));
    size = network.shape().coverageSize();
    previousPieces = target.previousPieces(Subwords.END);
    wordGates = words.outputs(COVERAGE_WORD, previousPieces);
    dWordGates = zeros(wordGates.length, Lstm.GATES * size);
    dAttention = zeros(target.count(), Lstm.GATES * size);
    dCells = source.source.split(zeros(source.source.pieces().length, size));
  }

  @Override
  NeuralCoverage update(int row) {
    return read.get(row - 1).after(alphas[row - 1], wordGates[row]);
  }

  @Override
  float[][] statesOf(NeuralCoverage coverage) {
    return coverage.states();
  }

  @Override
  float[] updateBackward(PackedWeights transposed, int row) {
    int s = target.sentenceOf(row);
    NeuralCoverage now = read.get(row);
    float[][] dGates = now.gates(); // Lstm.backward turns each row into its gradient.
    var dAlpha = new float[dGates.length];
    for (int j = 0; j < dAlpha.length; j++) {
      float[] previousCell = read.get(row - 1).cells()[j];
      Lstm.backward(
          network.kernels(), dGates[j], previousCell, now.cells()[j], dStates[s][j], dCells[s][j]);
      dAlpha[j] = network.kernels().dot(dGates[j], network.weights().vector(COVERAGE_ATTENTION));
      Tensors.addScaled(alphas[row - 1][j], dGates[j], dAttention[s]);
      Tensors.add(dGates[j], dWordGates[row]);
    }
    dStates[s] = transposed.get(COVERAGE_STATE).times(dGates);
    return dAlpha;
  }

  @Override
  void finish(Tape tape) {
    super.finish(tape);
    int[] updated = IntStream.range(0, read.size()).filter(row -> !target.isFirst(row)).toArray();
    tape.product(
        COVERAGE_STATE,
        Tensors.stack(Arrays.stream(updated).mapToObj(row -> read.get(row - 1).states()).toList()),
        Tensors.stack(Arrays.stream(updated).mapToObj(row -> read.get(row).gates()).toList()));
    tape.sum(COVERAGE_ATTENTION, dAttention);
    tape.wordOutputs(COVERAGE_WORD, previousPieces, dWordGates);

    for (int s = 0; s < target.count(); s++) {
      for (int j = 0; j < keys[s].length; j++) {
        float[] state = initial.get(s).states()[j];
        for (int u = 0; u < size; u++) {
          dCells[s][j][u] += dStates[s][j][u] * (1 - state[u] * state[u]);
        }
      }
    }
    tape.lookup(COVERAGE_EMBEDDING, source.source.pieces(), Tensors.stack(Arrays.asList(dCells)));
  }
}
