package org.taiyaku.confidence;

import java.util.List;
import java.util.Map;
import org.taiyaku.core.Metric;

/**
 * What can be said of one sentence's translation.
 *
 * @param basis which model weighs the signals
 * @param signals their values
 * @param matchPercent how like the source the closest stored one is; 0 with no memory
 * @param unknownWords the source's words that the model never saw
 */
public record Estimate(
    Signal.Basis basis, Map<Signal, Double> signals, int matchPercent, List<String> unknownWords) {
  /** The chrF, against a person's translation, from which a translation counts as close. */
  public static final double CLOSE = 50;

  /** Whether a translation is what the confidence is the chance of. */
  public static boolean isClose(List<String> translation, List<String> reference) {
    var sums = new long[Metric.CHRF.statisticsSize()];
    Metric.add(sums, Metric.CHRF.statistics(translation, List.of(reference)));
    return Metric.CHRF.score(sums) >= CLOSE;
  }

  /** The log-odds that the translation is close, before a model's own {@link Calibration}. */
  public double logOdds() {
    return signals.entrySet().stream()
        .mapToDouble(signal -> signal.getKey().weight(basis) * signal.getValue())
        .sum();
  }
}
