package org.taiyaku.rerank.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.taiyaku.core.Workers;

/**
 * Trains a {@link Classifier} by Adam. The positive examples are omissions made on purpose, but
 * some of the negative ones are omissions that were in the corpus already. So the loss is the
 * cross-entropy of {@code P(labelled positive) = (1 − c) σ(z)}, where c is the share of omissions
 * that are labelled negative (Elkan and Noto 2008). It does not punish finding them.
 */
public final class ClassifierTrainer {
  /** The usual c, in a corpus that shows no sign of damage. */
  public static final double UNLABELLED = 0.04;

  private static final int BATCH = 32;
  private static final float RATE = 0.01f;

  /** The precision of a Gaussian prior on each weight, which matters when examples are few. */
  private static final float PRECISION = 3f;

  private static final int MIN_STEPS = 300;

  private final int features;
  private final double unlabelled;
  private final boolean revises;
  private final List<float[]> rows = new ArrayList<>();
  private final List<Long> keys = new ArrayList<>();
  private final List<Boolean> labels = new ArrayList<>();

  /**
   * Starts with no examples.
   *
   * @param unlabelled c, which is less if only some of the negative examples will be added
   * @param revises whether the first feature is another classifier's answer. With few examples, the
   *     answer then stays close to that one rather than to even odds.
   */
  public ClassifierTrainer(int features, double unlabelled, boolean revises) {
    this.unlabelled = unlabelled;
    this.features = features;
    this.revises = revises;
  }

  /** The key decides the row's turn in each epoch. */
  public void add(float[] row, boolean positive, long key) {
    keys.add(key);
    rows.add(row);
    labels.add(positive);
  }

  /** The derivative of the loss by z. */
  double slope(double z, boolean positive) {
    double p = Classifier.probability(z);
    double labelled = (1 - unlabelled) * p;
    return positive ? p - 1 : labelled * (1 - p) / (1 - labelled);
  }

  /** Trains some classifiers from different starts, and returns their mean. */
  public Classifier train(
      int hidden, int epochs, int members, SplittableRandom random, Workers workers) {
    Classifier blank = revises ? blank().echoing() : blank();
    float[][] inputs =
        workers.watched(rows).stream().map(blank::standardise).toArray(float[][]::new);
    return Classifier.mean(
        workers.map(
            Stream.generate(random::split).limit(members).toList(),
            own -> descend(blank.randomised(hidden, own), inputs, epochs, own, workers)));
  }

  private Classifier descend(
      Classifier classifier,
      float[][] inputs,
      int epochs,
      SplittableRandom random,
      Workers workers) {
    int hidden = classifier.weights.length - 1;
    int steps = inputs.length == 0 ? 0 : Math.max(MIN_STEPS, epochs * inputs.length / BATCH);
    var gradient = new float[hidden + 1][features + 2];
    var momentum = new float[hidden + 1][features + 2];
    var variance = new float[hidden + 1][features + 2];
    var units = new float[hidden + 1];
    var centres = new float[hidden + 1][features + 2];
    centres[0] = classifier.weights[0].clone();
    var order = new StableShuffle(keys.stream().mapToLong(Long::longValue).toArray(), random);
    for (int step = 1; step <= steps; step++) {
      workers.checkCancelled();
      for (int b = 0; b < BATCH; b++) {
        int n = order.next();
        double slope = slope(classifier.forward(inputs[n], units), labels.get(n));
        classifier.backward(inputs[n], units, (float) slope / BATCH, gradient);
      }
      float rate = RATE * (steps - step + 1) / steps * (float) Math.sqrt(1 - Math.pow(0.99, step));
      for (int k = 0; k <= hidden; k++) {
        addPrior(classifier.weights[k], centres[k], k == 0, gradient[k]);
        update(classifier.weights[k], gradient[k], momentum[k], variance[k], rate);
      }
    }
    return classifier;
  }

  /**
   * The constant of the direct path is free, as it only reflects how many examples are positive.
   */
  private void addPrior(float[] weights, float[] centres, boolean direct, float[] gradient) {
    float decay = PRECISION / rows.size();
    for (int n = 0; n < (direct ? features : weights.length); n++) {
      gradient[n] += decay * (weights[n] - centres[n]);
    }
  }

  private static void update(float[] weights, float[] gradient, float[] m, float[] v, float rate) {
    for (int n = 0; n < weights.length; n++) {
      // The constant keeps the moments of an idle unit from becoming subnormal, which is slow.
      float g = gradient[n] + 1e-12f;
      m[n] += 0.1f * (g - m[n]);
      v[n] += 0.01f * (g * g + 1e-16f - v[n]);
      weights[n] -= rate * m[n] / (float) Math.sqrt(v[n]);
      gradient[n] = 0;
    }
  }

  private Classifier blank() {
    var sums = new double[features];
    var squares = new double[features];
    for (float[] row : rows) {
      for (int n = 0; n < features; n++) {
        sums[n] += row[n];
        squares[n] += (double) row[n] * row[n];
      }
    }
    var means = new float[features];
    var scales = new float[features];
    int count = Math.max(1, rows.size());
    for (int n = 0; n < features; n++) {
      double mean = sums[n] / count;
      means[n] = (float) mean;
      scales[n] = (float) (1 / Math.sqrt(squares[n] / count - mean * mean + 0.01));
    }
    return new Classifier(means, scales);
  }
}
