package org.taiyaku.nmt.train;

import org.taiyaku.core.tensor.Attention;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;
import org.taiyaku.nmt.network.Weight;

/**
 * Attention in training (equations 5 and 4). A row is a target piece. Each sentence's rows go
 * {@link #forward} in rising order and {@link #backward} in falling order.
 */
class AttentionPass {
  final Network network;
  final EncoderPass source;
  final Sequences target;
  final float[][] alphas;
  // These are indexed by sentence and source position.
  final float[][][] keys;
  final float[][][] values;
  final float[][][] dKeys;
  final float[][][] dValues;

  private final Attention attention;
  private final float[][] dEnergy;

  AttentionPass(Network network, EncoderPass source, Sequences target) {
    this.network = network;
    this.source = source;
    this.target = target;
    attention = new Attention(network.kernels(), network.weights().vector(Weight.ENERGY));
    alphas = new float[target.pieces().length][];
    keys = source.source.split(source.encoder.keys());
    values = source.source.split(source.encoder.states());
    dKeys = source.source.split(source.dKeys);
    dValues = source.source.split(source.dStates);
    dEnergy = Tensors.zeros(target.count(), network.shape().hidden());
  }

  /** The attention that the network's shape asks for. */
  static AttentionPass of(Network network, WordLayers words, EncoderPass source, Sequences target) {
    return switch (network.shape().coverage()) {
      case NONE -> new AttentionPass(network, source, target);
      case LINGUISTIC -> new LinguisticCoveragePass(network, source, target);
      case NEURAL -> new NeuralCoveragePass(network, words, source, target);
    };
  }

  /** Adds c_i to {@code context}. */
  final void forward(int row, float[] query, float[] context) {
    alphas[row] = attention.weights(query, advance(row));
    Attention.addContext(alphas[row], values[target.sentenceOf(row)], context);
  }

  /** Returns the gradient of the query. */
  final float[] backward(PackedWeights transposed, int row, float[] query, float[] dContext) {
    int s = target.sentenceOf(row);
    float[] dAlpha = attention.contextBackward(alphas[row], values[s], dContext, dValues[s]);
    return weightsBackward(transposed, row, query, dAlpha);
  }

  /** Moves on to a row, and returns its keys. */
  float[][] advance(int row) {
    return keys[target.sentenceOf(row)];
  }

  /** Takes the gradient of a row's α back to its keys, and returns that of its query. */
  float[] weightsBackward(PackedWeights transposed, int row, float[] query, float[] dAlpha) {
    int s = target.sentenceOf(row);
    return energyBackward(row, query, keys[s], dAlpha, dKeys[s]);
  }

  final float[] energyBackward(
      int row, float[] query, float[][] rowKeys, float[] dAlpha, float[][] dRowKeys) {
    return attention.weightsBackward(
        query, rowKeys, alphas[row], dAlpha, dRowKeys, dEnergy[target.sentenceOf(row)]);
  }

  /** Ends the backward pass, before the encoder's starts. */
  void finish(Tape tape) {
    tape.sum(Weight.ENERGY, dEnergy);
  }
}
