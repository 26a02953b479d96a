package org.taiyaku.core.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Paired bootstrap resampling (Koehn 2004): test sets are drawn from the real one with replacement,
 * and both systems are scored on each.
 */
public final class Bootstrap {
  /** How many test sets are drawn. */
  public static final int SAMPLES = 1000;

  private final double observed;
  private final double[] differences = new double[SAMPLES];

  /** Resamples two systems' counts, which are given sentence by sentence. */
  public Bootstrap(Measure measure, List<int[]> system, List<int[]> baseline, long seed) {
    var times = new int[system.size()];
    Arrays.fill(times, 1);
    observed = score(measure, system, times) - score(measure, baseline, times);
    var random = new SplittableRandom(seed);
    for (int sample = 0; sample < SAMPLES; sample++) {
      Arrays.fill(times, 0);
      for (int draw = 0; draw < times.length; draw++) {
        times[random.nextInt(times.length)]++;
      }
      differences[sample] = score(measure, system, times) - score(measure, baseline, times);
    }
    Arrays.sort(differences);
  }

  private static double score(Measure measure, List<int[]> counts, int[] times) {
    var sums = new long[measure.size()];
    for (int s = 0; s < times.length; s++) {
      int[] sentence = counts.get(s);
      for (int i = 0; i < sums.length; i++) {
        sums[i] += (long) times[s] * sentence[i];
      }
    }
    return measure.score(sums);
  }

  /** The system's score less the baseline's, on the real test set. */
  public double difference() {
    return observed;
  }

  /** The difference that this share of the drawn test sets fall below. */
  public double quantile(double share) {
    return differences[(int) Math.round(share * (SAMPLES - 1))];
  }

  /**
   * The share of drawn test sets on which the leader does not lead. The real set counts as one of
   * them, so that the share is never 0.
   */
  public double p() {
    long upsets = Arrays.stream(differences).filter(d -> d * observed <= 0).count();
    return (upsets + 1.0) / (SAMPLES + 1);
  }
}
