package org.taiyaku.smt.tune;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Metric;
import org.taiyaku.smt.score.Feature;

/**
 * Finds weights by gradient ascent on expected BLEU over n-best lists (Smith and Eisner 2006).
 *
 * <pre>
 * p(c | s) ∝ exp(w · features(c))
 * J(w)     = BLEU(Σ_s Σ_c p(c | s) · statistics(c))  −  λ / sentences · |w − prior|²
 * </pre>
 *
 * The penalty keeps the weights near the prior when there are few sentences to learn from.
 */
final class MinimumRisk {
  private static final double SHARPNESS = 1;
  private static final int ITERATIONS = 60;
  private static final double RATE = 0.02;
  // Metric counts in whole numbers, so expected counts are given to it in these small units.
  private static final double UNITS = 1e6;

  /** One translation's features and BLEU statistics. */
  static final class Candidate {
    final double[] features;
    final int[] statistics;

    Candidate(double[] features, int[] statistics) {
      this.features = features;
      this.statistics = statistics;
    }
  }

  private final List<List<Candidate>> lists;
  private final double[] prior;
  private final double penalty;

  /** The penalty is λ. */
  MinimumRisk(List<List<Candidate>> lists, double[] prior, double penalty) {
    this.penalty = penalty;
    this.lists = lists;
    this.prior = prior;
  }

  /** Runs Adam. Weights stay at or above their floors, and the first, the unit, stays as it is. */
  double[] optimise(double[] start, double[] floors) {
    double[] weights = start.clone();
    var mean = new double[weights.length];
    var square = new double[weights.length];
    for (int t = 1; t <= ITERATIONS; t++) {
      double[] gradient = gradient(weights);
      for (int f = 1; f < weights.length; f++) {
        mean[f] += 0.2 * (gradient[f] - mean[f]);
        square[f] += 0.01 * (gradient[f] * gradient[f] - square[f]);
        double step =
            mean[f]
                / (1 - Math.pow(0.8, t))
                / (Math.sqrt(square[f] / (1 - Math.pow(0.99, t))) + 1e-9);
        weights[f] = Math.max(floors[f], weights[f] + RATE * step);
      }
    }
    return weights;
  }

  /** J(w). */
  double objective(double[] weights) {
    double distance = 0;
    for (int f = 0; f < weights.length; f++) {
      distance += (weights[f] - prior[f]) * (weights[f] - prior[f]);
    }
    return bleu(expected(posteriors(weights))) - penalty / lists.size() * distance;
  }

  /** ∂J/∂w = Σ_s Cov(features, gain), where a candidate's gain is ∇BLEU · statistics. */
  double[] gradient(double[] weights) {
    double[][] posteriors = posteriors(weights);
    double[] slopes = slopes(expected(posteriors));
    var gradient = new double[weights.length];
    for (int s = 0; s < posteriors.length; s++) {
      List<Candidate> list = lists.get(s);
      var gains = new double[list.size()];
      double meanGain = 0;
      for (int c = 0; c < gains.length; c++) {
        for (int k = 0; k < slopes.length; k++) {
          gains[c] += slopes[k] * list.get(c).statistics[k];
        }
        meanGain += posteriors[s][c] * gains[c];
      }
      for (int c = 0; c < gains.length; c++) {
        double share = SHARPNESS * posteriors[s][c] * (gains[c] - meanGain);
        double[] features = list.get(c).features;
        for (int f = 0; f < gradient.length; f++) {
          gradient[f] += share * features[f];
        }
      }
    }
    for (int f = 0; f < gradient.length; f++) {
      gradient[f] -= 2 * penalty / lists.size() * (weights[f] - prior[f]);
    }
    return gradient;
  }

  private double[][] posteriors(double[] weights) {
    var posteriors = new double[lists.size()][];
    for (int s = 0; s < posteriors.length; s++) {
      List<Candidate> list = lists.get(s);
      var p = new double[list.size()];
      double most = Double.NEGATIVE_INFINITY;
      for (int c = 0; c < p.length; c++) {
        p[c] = SHARPNESS * Feature.dot(weights, list.get(c).features);
        most = Math.max(most, p[c]);
      }
      double total = 0;
      for (int c = 0; c < p.length; c++) {
        p[c] = Math.exp(p[c] - most);
        total += p[c];
      }
      for (int c = 0; c < p.length; c++) {
        p[c] /= total;
      }
      posteriors[s] = p;
    }
    return posteriors;
  }

  private double[] expected(double[][] posteriors) {
    var sums = new double[Metric.BLEU.statisticsSize()];
    for (int s = 0; s < posteriors.length; s++) {
      for (int c = 0; c < posteriors[s].length; c++) {
        int[] statistics = lists.get(s).get(c).statistics;
        for (int k = 0; k < sums.length; k++) {
          sums[k] += posteriors[s][c] * statistics[k];
        }
      }
    }
    return sums;
  }

  /** How BLEU changes with each statistic. */
  private static double[] slopes(double[] sums) {
    var slopes = new double[sums.length];
    for (int k = 0; k < sums.length; k++) {
      double[] more = sums.clone();
      more[k] += 0.01;
      slopes[k] = (bleu(more) - bleu(sums)) / 0.01;
    }
    return slopes;
  }

  private static double bleu(double[] sums) {
    return Metric.BLEU.score(Arrays.stream(sums).mapToLong(x -> Math.round(x * UNITS)).toArray());
  }
}
