package org.taiyaku.rerank.learn;

import java.util.Arrays;

/**
 * Where the lengths of sound translations lie, among many that were cut short. A mean or a median
 * would follow the cuts, but sound pairs agree with each other and so make the sharpest peak.
 */
public final class Peak {
  private static final int STEPS = 30;

  /** Of two peaks that are about as high, the one of the longer translations is the sound one. */
  private static final double BENEFIT = 1.3;

  private Peak() {}

  /**
   * The mode of a kernel density, by mean shift from either quartile; 0 if there are no values.
   *
   * @param values lower for a shorter translation
   * @param width the kernel's standard deviation
   */
  public static double of(double[] values, double width) {
    if (values.length == 0) {
      return 0;
    }
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double low = climb(sorted, sorted[sorted.length / 4], width);
    double high = climb(sorted, sorted[3 * sorted.length / 4], width);
    return density(sorted, low, width) > BENEFIT * density(sorted, high, width) ? low : high;
  }

  private static double climb(double[] values, double start, double width) {
    double peak = start;
    for (int step = 0; step < STEPS; step++) {
      double sum = 0;
      double weights = 0;
      for (double value : values) {
        double weight = kernel((value - peak) / width);
        sum += weight * value;
        weights += weight;
      }
      peak = sum / weights;
    }
    return peak;
  }

  private static double density(double[] values, double at, double width) {
    return Arrays.stream(values).map(value -> kernel((value - at) / width)).sum();
  }

  private static double kernel(double z) {
    return Math.exp(-z * z / 2);
  }
}
