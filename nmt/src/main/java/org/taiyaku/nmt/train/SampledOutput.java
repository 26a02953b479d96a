package org.taiyaku.nmt.train;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Softmax;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.train.OutputSampler.Sample;

/**
 * The output layer (equation 2) over a sample of the pieces, where w stands for k_w of them:
 *
 * <pre>
 * p(y) = exp(z_y) / Σ_w k_w exp(z_w)
 * </pre>
 *
 * Label smoothing is shared out in the same proportions. With every piece, this is the plain layer.
 */
final class SampledOutput {
  private final Kernels kernels;
  private final Weight table;
  private final int[] pieces;
  private final PackedMatrix forward;
  private final PackedMatrix backward;
  // Each holds log k_w too.
  private final float[] biases;
  private final float smoothing;
  private final float[] smoothingShares;

  /** The sample must hold every label that will be given, each standing for itself alone. */
  SampledOutput(Network network, Sample sample, float smoothing, Workers workers) {
    kernels = network.kernels();
    table = network.shape().output();
    pieces = sample.pieces();
    this.smoothing = smoothing;
    float[][] rows = Tensors.select(network.weights().matrix(table), pieces);
    List<PackedMatrix> packed =
        workers.map(
            List.<Function<float[][], PackedMatrix>>of(kernels::packTransposed, kernels::pack),
            pack -> pack.apply(rows));
    forward = packed.get(0);
    backward = packed.get(1);
    float[] allBiases = network.weights().vector(Weight.OUTPUT_BIAS);
    biases = new float[pieces.length];
    for (int w = 0; w < pieces.length; w++) {
      biases[w] = allBiases[pieces[w]] + (float) StrictMath.log(sample.standsFor()[w]);
    }
    smoothingShares = sample.standsFor().clone();
    Tensors.scale(smoothing / kernels.sum(smoothingShares), smoothingShares);
  }

  float[][] logits(float[][] readout) {
    return forward.times(readout, biases);
  }

  /** Replaces a row of logits by the gradient of the smoothed loss, and returns −log p(label). */
  double crossEntropy(float[] logits, int label) {
    int place = Arrays.binarySearch(pieces, label);
    double loss = Softmax.crossEntropy(kernels, logits, place, 0);
    Tensors.addScaled(-1, smoothingShares, logits);
    logits[place] += smoothing;
    return loss;
  }

  /** Returns the gradient of the readout. */
  float[][] backward(float[][] readout, float[][] dLogits, Tape tape) {
    tape.product(table, dLogits, readout);
    tape.sum(Weight.OUTPUT_BIAS, dLogits);
    return backward.times(dLogits);
  }
}
