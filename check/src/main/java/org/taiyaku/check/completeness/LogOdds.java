package org.taiyaku.check.completeness;

/** Probabilities as log-odds, in which evidence adds. */
public final class LogOdds {
  private static final double LEAST = 1e-12;

  private LogOdds() {}

  /** log p / (1 − p), which is finite even at 0 and 1. */
  public static double of(double probability) {
    return Math.log((probability + LEAST) / (1 - probability + LEAST));
  }

  /** The inverse of {@link #of}. */
  public static double probability(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  /** The log-odds of either of two rival faults, whose odds add. */
  public static double either(double one, double other) {
    return Math.max(one, other) + Math.log1p(Math.exp(-Math.abs(one - other)));
  }
}
