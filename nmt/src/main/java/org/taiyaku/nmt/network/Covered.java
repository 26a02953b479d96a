package org.taiyaku.nmt.network;

import java.util.Collections;
import java.util.List;

/**
 * How far each word of one source sentence has been translated, at one decoding step. It is never
 * changed, so the hypotheses of a beam can share it.
 */
public interface Covered {
  /** A network without coverage remembers nothing. */
  Covered NOTHING =
      new Covered() {
        @Override
        public float[][] addTo(float[][] keys) {
          return keys;
        }

        @Override
        public Covered after(float[] alpha, float[] wordGates) {
          return this;
        }
      };

  /** Each sentence's coverage before the first step, given h_j for each piece. */
  static List<? extends Covered> start(Network network, Sequences source, float[][] states) {
    return switch (network.shape().coverage()) {
      case NONE -> Collections.nCopies(source.count(), NOTHING);
      case LINGUISTIC -> LinguisticCoverage.start(network, source, states);
      case NEURAL -> NeuralCoverage.start(network, source);
    };
  }

  /** The keys of equation 5 with the coverage's term added. The argument is left alone. */
  float[][] addTo(float[][] keys);

  /**
   * The coverage after a step.
   *
   * @param alpha the step's attention
   * @param wordGates the piece that it chose, through {@link Weight#COVERAGE_WORD} and its bias
   */
  Covered after(float[] alpha, float[] wordGates);
}
