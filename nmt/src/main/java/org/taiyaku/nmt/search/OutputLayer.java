package org.taiyaku.nmt.search;

import static org.taiyaku.nmt.network.Weight.OUTPUT_BIAS;

import java.util.function.IntUnaryOperator;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;

/** The pieces that a sentence may produce, with their part of equation 2: all, or a shortlist. */
public final class OutputLayer {
  private final PackedMatrix weights;
  private final float[] bias;
  private final IntUnaryOperator pieces;

  private OutputLayer(PackedMatrix weights, float[] bias, IntUnaryOperator pieces) {
    this.weights = weights;
    this.bias = bias;
    this.pieces = pieces;
  }

  /** Every piece, so that probabilities are exact. */
  public static OutputLayer whole(Network network) {
    return new OutputLayer(
        network.layer(network.shape().output()),
        network.weights().vector(OUTPUT_BIAS),
        column -> column);
  }

  /** Only these pieces, of which the first is the end marker. Their probabilities sum to 1. */
  public static OutputLayer of(Network network, int[] pieces) {
    var bias = new float[pieces.length];
    for (int column = 0; column < pieces.length; column++) {
      bias[column] = network.weights().vector(OUTPUT_BIAS)[pieces[column]];
    }
    float[][] rows = Tensors.select(network.weights().matrix(network.shape().output()), pieces);
    return new OutputLayer(network.kernels().packTransposed(rows), bias, column -> pieces[column]);
  }

  int size() {
    return bias.length;
  }

  /** The piece whose logit is in this column. */
  int piece(int column) {
    return pieces.applyAsInt(column);
  }

  void computeLogits(float[][] readout, float[][] logits) {
    weights.multiply(readout, Tensors.repeat(bias, readout.length), logits);
  }
}
