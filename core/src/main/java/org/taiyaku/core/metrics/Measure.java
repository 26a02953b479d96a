package org.taiyaku.core.metrics;

import java.util.List;
import java.util.function.Function;

/** A score that is a function of counts summed over sentences. */
public interface Measure {
  /** The number of counts. */
  int size();

  /** A function from a hypothesis's words to its counts against these references. */
  Function<List<String>, int[]> against(List<List<String>> references);

  /** The score of summed counts, in percent. */
  double score(long[] sums);

  /** What lies behind the score, or empty. */
  default String details(long[] sums) {
    return "";
  }
}
