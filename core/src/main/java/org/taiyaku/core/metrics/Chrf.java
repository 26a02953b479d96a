package org.taiyaku.core.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * chrF = (1 + β²) P R / (β² P + R) with β = 2, where P and R are averaged over character n-grams up
 * to 6 (Popović 2015). Each sentence uses its best reference. Counts, for each order: the
 * hypothesis's n-grams, the reference's, and those shared.
 */
public final class Chrf implements Measure {
  private static final int ORDER = 6;
  private static final double BETA_SQUARED = 4;

  @Override
  public int size() {
    return 3 * ORDER;
  }

  @Override
  public Function<List<String>, int[]> against(List<List<String>> references) {
    List<List<Integer>> candidates = references.stream().map(Chrf::characters).toList();
    return words -> {
      List<Integer> hypothesis = characters(words);
      var best = new int[size()];
      double bestScore = -1;
      for (List<Integer> reference : candidates) {
        int[] counts = counts(hypothesis, reference);
        double score = score(Arrays.stream(counts).asLongStream().toArray());
        if (score > bestScore) {
          best = counts;
          bestScore = score;
        }
      }
      return best;
    };
  }

  private int[] counts(List<Integer> hypothesis, List<Integer> reference) {
    var counts = new int[size()];
    for (int n = 1; n <= Math.min(ORDER, reference.size()); n++) {
      counts[3 * n - 3] = Ngrams.total(hypothesis, n);
      counts[3 * n - 2] = Ngrams.total(reference, n);
      counts[3 * n - 1] = Ngrams.shared(Ngrams.count(hypothesis, n), Ngrams.count(reference, n));
    }
    return counts;
  }

  private static List<Integer> characters(List<String> words) {
    return String.join("", words).codePoints().boxed().toList();
  }

  @Override
  public double score(long[] sums) {
    double precision = 0;
    double recall = 0;
    int orders = 0;
    for (int i = 0; i < size(); i += 3) {
      if (sums[i] > 0 && sums[i + 1] > 0) {
        precision += (double) sums[i + 2] / sums[i];
        recall += (double) sums[i + 2] / sums[i + 1];
        orders++;
      }
    }
    return precision == 0
        ? 0
        : 100
            * (1 + BETA_SQUARED)
            * precision
            * recall
            / (BETA_SQUARED * precision + recall)
            / orders;
  }
}
