package org.taiyaku.rerank.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.taiyaku.core.ModelFile;

/**
 * A perceptron with one hidden layer and a direct path, which gives log-odds:
 *
 * <pre>
 * z = w₀ · x + Σ_k v_k max(0, w_k · x)
 * </pre>
 *
 * where x is the standardised features and a constant 1.
 */
public final class Classifier {
  /** Standardised features are clipped here, so that strange input cannot give wild answers. */
  private static final float CLIP = 5;

  private static final float MAX_WEIGHT = 1e6f;

  private final float[] means;
  private final float[] scales;

  /** Row k is w_k and then v_k. Row 0's v is unused. */
  final float[][] weights;

  /** A classifier that always answers 0, for features of these means and inverse deviations. */
  Classifier(float[] means, float[] scales) {
    this(means, scales, new float[1][means.length + 2]);
  }

  private Classifier(float[] means, float[] scales, float[][] weights) {
    this.means = means;
    this.scales = scales;
    this.weights = weights;
  }

  /** A classifier for the same features that answers with the first of them. */
  Classifier echoing() {
    var echo = new Classifier(means, scales);
    echo.weights[0][0] = 1 / scales[0];
    echo.shift(means[0]);
    return echo;
  }

  /** This classifier's direct path, with untrained hidden units. */
  Classifier randomised(int hidden, SplittableRandom random) {
    var start = new float[hidden + 1][means.length + 2];
    start[0] = weights[0].clone();
    for (int k = 1; k <= hidden; k++) {
      for (int n = 0; n <= means.length; n++) {
        start[k][n] = (float) ((2 * random.nextDouble() - 1) / Math.sqrt(means.length + 1.0));
      }
      start[k][means.length + 1] = k % 2 == 0 ? 0.2f : -0.2f;
    }
    return new Classifier(means, scales, start);
  }

  /** One classifier, with the hidden units of all, that gives the mean of their answers. */
  static Classifier mean(List<Classifier> members) {
    Classifier first = members.get(0);
    var direct = new float[first.means.length + 2];
    var rows = new ArrayList<float[]>();
    rows.add(direct);
    for (Classifier member : members) {
      addTo(direct, 1f / members.size(), member.weights[0]);
      for (int k = 1; k < member.weights.length; k++) {
        float[] row = member.weights[k].clone();
        row[row.length - 1] /= members.size();
        rows.add(row);
      }
    }
    return new Classifier(first.means, first.scales, rows.toArray(float[][]::new));
  }

  public float logOdds(float[] features) {
    return forward(standardise(features), new float[weights.length]);
  }

  float[] standardise(float[] features) {
    var x = new float[means.length + 1];
    for (int n = 0; n < means.length; n++) {
      float value = (features[n] - means[n]) * scales[n];
      x[n] = value > CLIP ? CLIP : value > -CLIP ? value : -CLIP;
    }
    x[means.length] = 1;
    return x;
  }

  /** Returns z, and leaves each w_k · x in {@code units}. */
  float forward(float[] x, float[] units) {
    float z = dot(weights[0], x);
    for (int k = 1; k < weights.length; k++) {
      units[k] = dot(weights[k], x);
      z += units[k] > 0 ? weights[k][x.length] * units[k] : 0;
    }
    return z;
  }

  /** Adds {@code slope} times the gradient of z, for the units that {@link #forward} left. */
  void backward(float[] x, float[] units, float slope, float[][] gradient) {
    addTo(gradient[0], slope, x);
    for (int k = 1; k < weights.length; k++) {
      if (units[k] > 0) {
        addTo(gradient[k], slope * weights[k][x.length], x);
        gradient[k][x.length] += slope * units[k];
      }
    }
  }

  /** Adds a constant to every answer. */
  public void shift(double logOdds) {
    weights[0][means.length] += (float) logOdds;
  }

  // Four sums, because the JIT may not reorder additions of floats to overlap them.
  private static float dot(float[] w, float[] x) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int n = 0;
    for (; n + 3 < x.length; n += 4) {
      a += w[n] * x[n];
      b += w[n + 1] * x[n + 1];
      c += w[n + 2] * x[n + 2];
      d += w[n + 3] * x[n + 3];
    }
    for (; n < x.length; n++) {
      a += w[n] * x[n];
    }
    return a + b + c + d;
  }

  private static void addTo(float[] sums, float factor, float[] x) {
    for (int n = 0; n < x.length; n++) {
      sums[n] += factor * x[n];
    }
  }

  public static double probability(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  public void write(ModelFile.Output out) {
    out.writeFloats(means);
    out.writeFloats(scales);
    out.writeInt(weights.length);
    for (float[] row : weights) {
      out.writeFloats(row);
    }
  }

  public static Classifier read(ModelFile.Input in, int features) {
    float[] means = readRow(in, features);
    float[] scales = readRow(in, features);
    var weights = new float[in.readCount(Float.BYTES * (features + 2))][];
    in.require(weights.length > 0, "a classifier without weights");
    for (int k = 0; k < weights.length; k++) {
      weights[k] = readRow(in, features + 2);
    }
    return new Classifier(means, scales, weights);
  }

  private static float[] readRow(ModelFile.Input in, int length) {
    float[] row = in.readFloats();
    in.require(row.length == length, "a classifier of the wrong size");
    for (float value : row) {
      in.require(Math.abs(value) < MAX_WEIGHT, "an impossible weight");
    }
    return row;
  }
}
