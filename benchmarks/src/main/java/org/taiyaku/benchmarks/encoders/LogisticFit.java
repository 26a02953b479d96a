package org.taiyaku.benchmarks.encoders;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.taiyaku.pretrained.encoder.Coefficients;

/** Fits a logistic regression by Newton's method, with a slight pull of each weight towards 0. */
final class LogisticFit<F extends Enum<F>> {
  private static final double RIDGE = 0.3;
  private static final int STEPS = 25;

  private final List<F> features;
  // Each row ends with the 1 that the bias multiplies.
  private final List<double[]> rows = new ArrayList<>();
  private final List<Boolean> labels = new ArrayList<>();

  LogisticFit(List<F> features) {
    this.features = features;
  }

  void add(ToDoubleFunction<F> value, boolean positive) {
    double[] row =
        Arrays.copyOf(features.stream().mapToDouble(value).toArray(), features.size() + 1);
    row[features.size()] = 1;
    rows.add(row);
    labels.add(positive);
  }

  Coefficients<F> solve() {
    int n = features.size() + 1;
    var weights = new double[n];
    for (int step = 0; step < STEPS; step++) {
      // The Hessian, with the gradient as its last column.
      var system = new double[n][n + 1];
      for (int a = 0; a < n - 1; a++) {
        system[a][a] = RIDGE;
        system[a][n] = RIDGE * weights[a];
      }
      for (int r = 0; r < rows.size(); r++) {
        addRow(rows.get(r), labels.get(r), weights, system);
      }
      eliminate(system);
      for (int a = 0; a < n; a++) {
        weights[a] -= system[a][n] / system[a][a];
      }
    }
    var named = new EnumMap<F, Double>(features.get(0).getDeclaringClass());
    features.forEach(feature -> named.put(feature, weights[features.indexOf(feature)]));
    return new Coefficients<>(weights[n - 1], named);
  }

  private static void addRow(double[] x, boolean positive, double[] weights, double[][] system) {
    double logOdds = 0;
    for (int a = 0; a < x.length; a++) {
      logOdds += weights[a] * x[a];
    }
    double p = 1 / (1 + Math.exp(-logOdds));
    for (int a = 0; a < x.length; a++) {
      system[a][x.length] += (p - (positive ? 1 : 0)) * x[a];
      for (int b = 0; b < x.length; b++) {
        system[a][b] += p * (1 - p) * x[a] * x[b];
      }
    }
  }

  /** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
  private static void eliminate(double[][] system) {
    for (int pivot = 0; pivot < system.length; pivot++) {
      for (int row = 0; row < system.length; row++) {
        double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
        for (int column = 0; column <= system.length; column++) {
          system[row][column] -= factor * system[pivot][column];
        }
      }
    }
  }
}
