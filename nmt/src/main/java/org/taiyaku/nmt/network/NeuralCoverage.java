package org.taiyaku.nmt.network;

import static org.taiyaku.core.tensor.Tensors.repeat;
import static org.taiyaku.core.tensor.Tensors.zeros;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Tensors;

/**
 * COVERAGE-neural (Mi et al. 2016), with an LSTM as Goto and Tanaka have it. Each source position
 * has a state of its own, whose cell starts as an embedding of its piece.
 *
 * <pre>
 * C_0j = tanh(COVERAGE_EMBEDDING x_j)      C_ij = LSTM(C_(i−1)j, [E y_i; α_ij])
 * </pre>
 *
 * @param gates the activated gates of the step that led here, for backpropagation
 * @param states C_ij
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record NeuralCoverage(Network network, float[][] gates, float[][] cells, float[][] states)
    implements Covered {
  /** Each sentence's coverage before the first step. */
  public static List<NeuralCoverage> start(Network network, Sequences source) {
    float[][] embedded = network.weights().embed(Weight.COVERAGE_EMBEDDING, source.pieces());
    return Arrays.stream(source.split(embedded)).map(cells -> start(network, cells)).toList();
  }

  private static NeuralCoverage start(Network network, float[][] cells) {
    float[][] states = Tensors.copy(cells);
    for (float[] state : states) {
      network.kernels().tanh(state, 0, state.length);
    }
    return new NeuralCoverage(network, new float[0][], cells, states);
  }

  @Override
  public float[][] addTo(float[][] keys) {
    return network.layer(Weight.COVERAGE_KEY).times(states, keys);
  }

  @Override
  public NeuralCoverage after(float[] alpha, float[] wordGates) {
    int size = network.shape().coverageSize();
    float[][] nextGates =
        network.layer(Weight.COVERAGE_STATE).times(states, repeat(wordGates, alpha.length));
    float[][] nextCells = zeros(alpha.length, size);
    float[][] nextStates = zeros(alpha.length, size);
    for (int j = 0; j < alpha.length; j++) {
      Tensors.addScaled(
          alpha[j], network.weights().vector(Weight.COVERAGE_ATTENTION), nextGates[j]);
      Lstm.forward(network.kernels(), nextGates[j], cells[j], nextCells[j], nextStates[j]);
    }
    return new NeuralCoverage(network, nextGates, nextCells, nextStates);
  }
}
