package org.taiyaku.nmt.train;

import java.util.Arrays;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.LinguisticCoverage;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;
import org.taiyaku.nmt.network.Weight;

/** {@link LinguisticCoverage} in training. */
final class LinguisticCoveragePass extends CoveragePass<LinguisticCoverage> {
  // The gradient of 1 / Φ_j, by sentence and source position.
  private final float[][] dInverse;

  LinguisticCoveragePass(Network network, EncoderPass source, Sequences target) {
    super(
        network,
        source,
        target,
        LinguisticCoverage.start(network, source.source, source.encoder.states()));
    dInverse = new float[target.count()][];
    Arrays.setAll(dInverse, s -> new float[keys[s].length]);
  }

  @Override
  LinguisticCoverage update(int row) {
    return read.get(row - 1).after(alphas[row - 1], new float[0]);
  }

  @Override
  float[][] statesOf(LinguisticCoverage coverage) {
    return coverage.states();
  }

  /** C is a running sum, so its own gradient passes back unchanged. */
  @Override
  float[] updateBackward(PackedWeights transposed, int row) {
    int s = target.sentenceOf(row);
    var dAlpha = new float[keys[s].length];
    for (int j = 0; j < dAlpha.length; j++) {
      dAlpha[j] = dStates[s][j][0] * read.get(row).inverseFertility()[j];
      dInverse[s][j] += dStates[s][j][0] * alphas[row - 1][j];
    }
    return dAlpha;
  }

  @Override
  void finish(Tape tape) {
    super.finish(tape);
    float[] fertility = network.weights().vector(Weight.FERTILITY);
    float[][] dFertility = Tensors.zeros(target.count(), fertility.length);
    for (int s = 0; s < target.count(); s++) {
      for (int j = 0; j < keys[s].length; j++) {
        // 1 / Φ = (1 + exp(−z)) / 2, whose slope is 1/2 − 1 / Φ.
        float dz = dInverse[s][j] * (0.5f - initial.get(s).inverseFertility()[j]);
        Tensors.addScaled(dz, values[s][j], dFertility[s]);
        Tensors.addScaled(dz, fertility, dValues[s][j]);
      }
    }
    tape.sum(Weight.FERTILITY, dFertility);
  }
}
