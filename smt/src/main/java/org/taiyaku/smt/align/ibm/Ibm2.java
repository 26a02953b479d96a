package org.taiyaku.smt.align.ibm;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.ExpectedCounts;

/**
 * IBM Model 2 with the diagonal prior of Dyer et al. (2013): a word goes to NULL at a fixed rate,
 * and otherwise to position i in proportion to exp(−tension · |i/l − j/m|), with each word measured
 * at its middle.
 */
record Ibm2(double tension) implements AlignmentModel {
  static final Ibm2 START = new Ibm2(4);
  static final float NULL_RATE = 0.08f;

  private static final double MAX_TENSION = 30;
  private static final int SLOPE = 0;
  private static final int CURVATURE = 1;

  @Override
  public int countSize() {
    return 2;
  }

  @Override
  public Expectation expect(int[] f, int[] e, float[][] t, @Nullable ExpectedCounts counts) {
    int l = e.length;
    // exp(−tension · |x − y|) is the lesser of exp(tension · x) / exp(tension · y) and its inverse.
    var rising = new double[l + 1];
    for (int i = 1; i <= l; i++) {
      rising[i] = StrictMath.exp(tension * (i - 0.5) / l);
    }
    var posteriors = new float[f.length][l + 1];
    var prior = new float[l + 1];
    double logLikelihood = 0;
    for (int j = 0; j < f.length; j++) {
      double place = (j + 0.5) / f.length;
      double peak = StrictMath.exp(tension * place);
      for (int i = 1; i <= l; i++) {
        prior[i] = (float) (rising[i] < peak ? rising[i] / peak : peak / rising[i]);
      }
      Ibm1.normalise(prior);
      posteriors[j][0] = NULL_RATE * t[j][0];
      for (int i = 1; i <= l; i++) {
        posteriors[j][i] = (1 - NULL_RATE) * prior[i] * t[j][i];
      }
      logLikelihood += Math.log(Ibm1.normalise(posteriors[j]));
      if (counts != null) {
        count(place, prior, posteriors[j], counts);
      }
    }
    return new Expectation(posteriors, logLikelihood);
  }

  /** Adds the first two derivatives of the expected log-likelihood by the tension. */
  private static void count(double place, float[] prior, float[] posterior, ExpectedCounts counts) {
    double step = 1.0 / (prior.length - 1);
    double observed = 0;
    double mean = 0;
    double meanSquare = 0;
    for (int i = 1; i < prior.length; i++) {
      double distance = Math.abs((i - 0.5) * step - place);
      observed += posterior[i] * distance;
      mean += prior[i] * distance;
      meanSquare += prior[i] * distance * distance;
    }
    counts.add(SLOPE, (1 - posterior[0]) * mean - observed);
    counts.add(CURVATURE, (1 - posterior[0]) * (meanSquare - mean * mean));
  }

  /** One Newton step, damped for the sake of tiny corpora. */
  @Override
  public Ibm2 maximise(ExpectedCounts counts) {
    double next = tension + counts.get(SLOPE) / (counts.get(CURVATURE) + 1);
    return new Ibm2(Math.max(0, Math.min(MAX_TENSION, next)));
  }

  @Override
  public void write(ModelFile.Output out) {
    out.writeDouble(tension);
  }

  static Ibm2 read(ModelFile.Input in) {
    double tension = in.readDouble();
    in.require(tension >= 0 && tension <= MAX_TENSION, "an impossible tension");
    return new Ibm2(tension);
  }
}
