package org.taiyaku.nmt.network;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.tensor.Tensors;

/**
 * COVERAGE-linguistic (Tu et al. 2016): the share of each word's expected attention that it has
 * had.
 *
 * <pre>
 * Φ_j = 2 σ(FERTILITY · h_j)      C_ij = Σ_(k≤i) α_kj / Φ_j
 * </pre>
 *
 * @param inverseFertility 1 / Φ_j
 * @param states C_ij, as one column
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record LinguisticCoverage(Network network, float[] inverseFertility, float[][] states)
    implements Covered {
  // Keeps 1 / Φ finite however far the weights stray.
  private static final float MAX_EXPONENT = 20;

  /** Each sentence's coverage before the first step, given h_j for each piece. */
  public static List<LinguisticCoverage> start(
      Network network, Sequences source, float[][] encoded) {
    return Arrays.stream(source.split(encoded)).map(sentence -> start(network, sentence)).toList();
  }

  private static LinguisticCoverage start(Network network, float[][] encoded) {
    var inverse = new float[encoded.length];
    for (int j = 0; j < inverse.length; j++) {
      float z = network.kernels().dot(network.weights().vector(Weight.FERTILITY), encoded[j]);
      inverse[j] = (float) (1 + StrictMath.exp(Math.min(MAX_EXPONENT, -z))) / 2;
    }
    return new LinguisticCoverage(network, inverse, Tensors.zeros(inverse.length, 1));
  }

  @Override
  public float[][] addTo(float[][] keys) {
    return network.layer(Weight.COVERAGE_KEY).times(states, keys);
  }

  @Override
  public LinguisticCoverage after(float[] alpha, float[] wordGates) {
    var next = new float[alpha.length][];
    Arrays.setAll(next, j -> new float[] {states[j][0] + alpha[j] * inverseFertility[j]});
    return new LinguisticCoverage(network, inverseFertility, next);
  }
}
