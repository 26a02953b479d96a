package org.taiyaku.nmt.train;

import static org.taiyaku.nmt.network.Weight.READOUT_CONTEXT;
import static org.taiyaku.nmt.network.Weight.READOUT_STATE;
import static org.taiyaku.nmt.network.Weight.READOUT_WORD;

import java.util.List;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;
import org.taiyaku.nmt.network.Shape;

/**
 * Some examples through the whole network: the encoder, the decoder, here the readout (equation 3),
 * and the output. Forward in the constructor, then {@link #backward}.
 */
final class NetworkPass {
  private final Shape shape;
  private final EncoderPass encoder;
  private final DecoderPass decoder;
  private final SampledOutput output;
  private final Dropout.Mask stateMask;
  private final Dropout.Mask contextMask;
  private final Dropout.Mask readoutMask;
  private final float[][] states;
  private final float[][] contexts;
  private final float[][] pairs;
  private final float[][] readout;
  private final float[][] dLogits;
  private final double[] losses;

  NetworkPass(
      Network network,
      WordLayers words,
      SampledOutput output,
      List<PiecePair> examples,
      Dropout dropout) {
    this.output = output;
    shape = network.shape();
    var target = new Sequences(examples.stream().map(PiecePair::target).toList());
    var source = new Sequences(examples.stream().map(PiecePair::source).toList());
    encoder = new EncoderPass(network, words, source);
    decoder = new DecoderPass(network, words, encoder, target);

    stateMask = dropout.draw(target, shape.hidden());
    contextMask = dropout.draw(target, 2 * shape.hidden());
    readoutMask = dropout.draw(target, shape.readout());
    states = stateMask.apply(Tensors.copy(decoder.states));
    contexts = contextMask.apply(Tensors.copy(decoder.contexts));
    pairs = words.outputs(READOUT_WORD, decoder.previousPieces);
    network.layer(READOUT_STATE).multiplyAdd(states, pairs);
    network.layer(READOUT_CONTEXT).multiplyAdd(contexts, pairs);
    readout = readoutMask.apply(Network.maxout(pairs));

    dLogits = output.logits(readout);
    losses = new double[dLogits.length];
    for (int row = 0; row < losses.length; row++) {
      losses[row] = output.crossEntropy(dLogits[row], target.pieces()[row]);
    }
  }

  /** {@code −log p} of each target piece. */
  double[] losses() {
    return losses;
  }

  /** Backpropagates the summed loss. It can be called once. */
  Tape backward(PackedWeights transposed) {
    var tape = new Tape();
    float[][] dReadout = readoutMask.apply(output.backward(readout, dLogits, tape));

    float[][] dPairs = Tensors.zeros(pairs.length, 2 * shape.readout());
    for (int row = 0; row < pairs.length; row++) {
      maxoutBackward(pairs[row], dReadout[row], dPairs[row]);
    }
    tape.wordOutputs(READOUT_WORD, decoder.previousPieces, dPairs);
    tape.product(READOUT_STATE, states, dPairs);
    tape.product(READOUT_CONTEXT, contexts, dPairs);

    decoder.backward(
        transposed,
        tape,
        contextMask.apply(transposed.get(READOUT_CONTEXT).times(dPairs)),
        stateMask.apply(transposed.get(READOUT_STATE).times(dPairs)));
    encoder.backward(transposed, tape);
    return tape;
  }

  /** The gradient goes to the larger of each pair. The sign bit picks it without a branch. */
  private static void maxoutBackward(float[] pairs, float[] dPooled, float[] dPairs) {
    int n = dPooled.length;
    for (int u = 0; u < n; u++) {
      dPairs[u + n * (Float.floatToRawIntBits(pairs[u] - pairs[u + n]) >>> 31)] = dPooled[u];
    }
  }
}
