package org.taiyaku.nmt.train;

import static org.taiyaku.core.tensor.Tensors.select;
import static org.taiyaku.core.tensor.Tensors.zeros;
import static org.taiyaku.nmt.network.Weight.DECODER_CONTEXT;
import static org.taiyaku.nmt.network.Weight.DECODER_STATE;
import static org.taiyaku.nmt.network.Weight.DECODER_WORD;
import static org.taiyaku.nmt.network.Weight.QUERY_STATE;
import static org.taiyaku.nmt.network.Weight.QUERY_WORD;

import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;
import org.taiyaku.nmt.subword.Subwords;

/**
 * Attention and the decoder's LSTM in training (equations 4 and 5), reading the true previous
 * pieces: forward in the constructor, then {@link #backward}. Matrices have a row for each target
 * piece.
 */
final class DecoderPass {
  final int[] previousPieces; // y_(i−1)
  final float[][] contexts; // c_i
  final float[][] states; // s_i

  private final Network network;
  private final EncoderPass source;
  private final Sequences target;
  private final AttentionPass attention;
  private final float[][] queries;

  private final float[][] gates;
  private final float[][] cells;
  private final float[][] previousStates;
  private final float[][] previousCells;

  DecoderPass(Network network, WordLayers words, EncoderPass source, Sequences target) {
    this.network = network;
    this.source = source;
    this.target = target;
    int size = network.shape().hidden();
    int pieces = target.pieces().length;
    attention = AttentionPass.of(network, words, source, target);

    // The previous pieces are known in advance, so their products leave the time loop.
    previousPieces = target.previousPieces(Subwords.END);
    queries = words.outputs(QUERY_WORD, previousPieces);
    gates = words.outputs(DECODER_WORD, previousPieces);

    contexts = zeros(pieces, 2 * size);
    states = zeros(pieces, size);
    cells = zeros(pieces, size);
    previousStates = target.previous(states, source.encoder.start(), false);
    previousCells = target.previous(cells, zeros(target.count(), size), false);
    for (int step = 0; step < target.longest(); step++) {
      forwardStep(target.rowsAt(step, false));
    }
  }

  private void forwardStep(int[] rows) {
    network.layer(QUERY_STATE).multiplyAdd(select(previousStates, rows), select(queries, rows));
    for (int row : rows) {
      attention.forward(row, queries[row], contexts[row]);
    }
    network.layer(DECODER_STATE).multiplyAdd(select(previousStates, rows), select(gates, rows));
    network.layer(DECODER_CONTEXT).multiplyAdd(select(contexts, rows), select(gates, rows));
    for (int row : rows) {
      Lstm.forward(network.kernels(), gates[row], previousCells[row], cells[row], states[row]);
    }
  }

  /** Backpropagates through time from the readout's gradients, which it uses up. */
  void backward(PackedWeights transposed, Tape tape, float[][] dContexts, float[][] dStates) {

    int size = network.shape().hidden();

    float[][] dPreviousStates = target.previous(dStates, source.dStart, false);
    float[][] dCells = zeros(target.count(), size);

    float[][] dGates = gates; // Lstm.backward turns each row into its gradient.
    var dQueries = new float[queries.length][];

    for (int step = target.longest() - 1; step >= 0; step--) {
      int[] rows = target.rowsAt(step, false);
      for (int row : rows) {
        float[] dCell = dCells[target.sentenceOf(row)];
        Lstm.backward(
            network.kernels(), gates[row], previousCells[row], cells[row], dStates[row], dCell);
      }
      transposed.get(DECODER_CONTEXT).multiplyAdd(select(dGates, rows), select(dContexts, rows));
      transposed
          .get(DECODER_STATE)
          .multiplyAdd(select(dGates, rows), select(dPreviousStates, rows));
      for (int row : rows) {
        dQueries[row] = attention.backward(transposed, row, queries[row], dContexts[row]);
      }
      transposed
          .get(QUERY_STATE)
          .multiplyAdd(select(dQueries, rows), select(dPreviousStates, rows));
    }

    tape.wordOutputs(DECODER_WORD, previousPieces, dGates);
    tape.product(DECODER_STATE, previousStates, dGates);
    tape.product(DECODER_CONTEXT, contexts, dGates);
    tape.wordOutputs(QUERY_WORD, previousPieces, dQueries);
    tape.product(QUERY_STATE, previousStates, dQueries);
    attention.finish(tape);
  }
}
