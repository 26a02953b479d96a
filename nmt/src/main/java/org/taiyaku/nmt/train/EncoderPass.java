package org.taiyaku.nmt.train;

import static org.taiyaku.nmt.network.Weight.BACKWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.BACKWARD_STATE;
import static org.taiyaku.nmt.network.Weight.BACKWARD_WORD;
import static org.taiyaku.nmt.network.Weight.FORWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.FORWARD_STATE;
import static org.taiyaku.nmt.network.Weight.FORWARD_WORD;
import static org.taiyaku.nmt.network.Weight.KEY;
import static org.taiyaku.nmt.network.Weight.KEY_BIAS;
import static org.taiyaku.nmt.network.Weight.SOURCE_EMBEDDING;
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
  private final Dropout.Mask mask;
  private final float[][] words;

  EncoderPass(Network network, Sequences source, Dropout dropout) {
    this.source = source;
    size = network.shape().hidden();
    mask = dropout.draw(source, network.shape().embedding());
    words = mask.apply(network.weights().embed(SOURCE_EMBEDDING, source.pieces()));
    encoder =
        new Encoder(
            network,
            source,
            network.affine(words, FORWARD_WORD, FORWARD_BIAS),
            network.affine(words, BACKWARD_WORD, BACKWARD_BIAS));
    dStates = Tensors.zeros(words.length, 2 * size);
    dKeys = Tensors.zeros(words.length, size);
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
    tape.product(FORWARD_WORD, words, dForwardGates);
    tape.sum(FORWARD_BIAS, dForwardGates);

    float[][] dBackwardGates =
        encoder.backward().backward(transposed.get(BACKWARD_STATE), dBackward);
    tape.product(BACKWARD_STATE, encoder.backward().previousHidden(), dBackwardGates);
    tape.product(BACKWARD_WORD, words, dBackwardGates);
    tape.sum(BACKWARD_BIAS, dBackwardGates);

    float[][] dWords = transposed.get(FORWARD_WORD).times(dForwardGates);
    transposed.get(BACKWARD_WORD).multiplyAdd(dBackwardGates, dWords);
    tape.lookup(SOURCE_EMBEDDING, source.pieces(), mask.apply(dWords));
  }
}
