package org.taiyaku.nmt.search;

import static org.taiyaku.nmt.network.Weight.OUTPUT_BIAS;

import java.util.stream.IntStream;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;

/** The pieces that a sentence may produce, with their part of equation 2: all, or a shortlist. */
public final class OutputLayer {
  private final PackedMatrix weights;
  private final float[] bias;
  private final int[] pieces;

  private OutputLayer(PackedMatrix weights, float[] bias, int[] pieces) {
    this.weights = weights;
    this.bias = bias;
    this.pieces = pieces;
  }

  /** Every piece, so that probabilities are exact. */
  public static OutputLayer whole(Network network) {
    return new OutputLayer(
        network.layer(network.shape().output()),
        network.weights().vector(OUTPUT_BIAS),
        IntStream.range(0, network.shape().targetPieces()).toArray());
  }

  /** Only these pieces, in rising order from the end marker. Their probabilities sum to 1. */
  public static OutputLayer of(Network network, int[] pieces) {
    var bias = new float[pieces.length];
    for (int column = 0; column < pieces.length; column++) {
      bias[column] = network.weights().vector(OUTPUT_BIAS)[pieces[column]];
    }
    float[][] rows = Tensors.select(network.weights().matrix(network.shape().output()), pieces);
    return new OutputLayer(network.kernels().packTransposed(rows), bias, pieces);
  }

  int size() {
    return bias.length;
  }

  /** The piece whose logit is in each column. */
  int[] pieces() {
    return pieces;
  }

  void computeLogits(float[][] readout, float[][] logits) {
    weights.multiply(readout, Tensors.repeat(bias, readout.length), logits);
  }
}
