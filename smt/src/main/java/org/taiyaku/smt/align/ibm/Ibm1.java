package org.taiyaku.smt.align.ibm;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.ExpectedCounts;

/**
 * IBM Model 1, in which every position is equally likely: P(f | e) = Π_j Σ_i t(f_j | e_i) / (l +
 * 1).
 */
final class Ibm1 implements AlignmentModel {
  @Override
  public int countSize() {
    return 0;
  }

  @Override
  public Expectation expect(int[] f, int[] e, float[][] t, @Nullable ExpectedCounts counts) {
    var posteriors = new float[f.length][];
    double logLikelihood = 0;
    for (int j = 0; j < f.length; j++) {
      posteriors[j] = t[j].clone();
      logLikelihood += Math.log(normalise(posteriors[j]) / (e.length + 1));
    }
    return new Expectation(posteriors, logLikelihood);
  }

  /** Scales values to sum to 1, and returns what they summed to. */
  static float normalise(float[] values) {
    float sum = 0;
    for (float value : values) {
      sum += value;
    }
    float scale = 1 / sum;
    for (int i = 0; i < values.length; i++) {
      values[i] *= scale;
    }
    return sum;
  }

  @Override
  public Ibm1 maximise(ExpectedCounts counts) {
    return this;
  }

  @Override
  public void write(ModelFile.Output out) {}
}
