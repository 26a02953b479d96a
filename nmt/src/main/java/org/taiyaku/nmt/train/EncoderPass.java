package org.taiyaku.nmt.train;

import static org.taiyaku.nmt.network.Weight.BACKWARD_STATE;
import static org.taiyaku.nmt.network.Weight.BACKWARD_WORD;
import static org.taiyaku.nmt.network.Weight.FORWARD_STATE;
import static org.taiyaku.nmt.network.Weight.FORWARD_WORD;
import static org.taiyaku.nmt.network.Weight.KEY;
import static org.taiyaku.nmt.network.Weight.KEY_BIAS;
import static org.taiyaku.nmt.network.Weight.START;
import static org.taiyaku.nmt.network.Weight.START_BIAS;

import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Encoder;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;

/** The encoder in training: forward in the constructor, then {@link #backward}. */
final class EncoderPass {
  final Sequences source;
  final Encoder encoder;
  // The decoder's backward pass adds to these.
  final float[][] dStates;
  final float[][] dKeys;
  final float[][] dStart;

  private final int size;

  EncoderPass(Network network, WordLayers words, Sequences source) {
    this.source = source;
    size = network.shape().hidden();
    int[] pieces = source.pieces();
    encoder =
        new Encoder(
            network,
            source,
            words.outputs(FORWARD_WORD, pieces),
            words.outputs(BACKWARD_WORD, pieces));
    dStates = Tensors.zeros(pieces.length, 2 * size);
    dKeys = Tensors.zeros(pieces.length, size);
    dStart = Tensors.zeros(source.count(), size);
  }

  void backward(PackedWeights transposed, Tape tape) {
    tape.product(KEY, encoder.states(), dKeys);
    tape.sum(KEY_BIAS, dKeys);
    transposed.get(KEY).multiplyAdd(dKeys, dStates);
    float[][] dForward = Tensors.columns(dStates, 0, size);
    float[][] dBackward = Tensors.columns(dStates, size, 2 * size);

    for (int s = 0; s < dStart.length; s++) {
      float[] start = encoder.start()[s];
      for (int u = 0; u < size; u++) {
        dStart[s][u] *= 1 - start[u] * start[u];
      }
    }
    tape.product(START, encoder.summaries(), dStart);
    tape.sum(START_BIAS, dStart);
    transposed.get(START).multiplyAdd(dStart, Tensors.select(dBackward, source.rowsAt(0, false)));

    float[][] dForwardGates = encoder.forward().backward(transposed.get(FORWARD_STATE), dForward);
    tape.product(FORWARD_STATE, encoder.forward().previousHidden(), dForwardGates);
    tape.wordOutputs(FORWARD_WORD, source.pieces(), dForwardGates);

    float[][] dBackwardGates =
        encoder.backward().backward(transposed.get(BACKWARD_STATE), dBackward);
    tape.product(BACKWARD_STATE, encoder.backward().previousHidden(), dBackwardGates);
    tape.wordOutputs(BACKWARD_WORD, source.pieces(), dBackwardGates);
  }
}
