package org.taiyaku.core.metrics;

import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.text.EditDistance;

/**
 * Word errors over reference words, against the reference with the fewest errors (of those, the
 * longest). Counts: errors, and that reference's length.
 *
 * @param ordered true for WER; false for PER, which ignores word order
 */
public record ErrorRate(boolean ordered) implements Measure {
  @Override
  public int size() {
    return 2;
  }

  @Override
  public Function<List<String>, int[]> against(List<List<String>> references) {
    return words -> {
      int[] best = {Integer.MAX_VALUE, 0};
      for (List<String> reference : references) {
        int errors = ordered ? EditDistance.between(words, reference) : unordered(words, reference);
        if (errors < best[0] || (errors == best[0] && reference.size() > best[1])) {
          best = new int[] {errors, reference.size()};
        }
      }
      return best;
    };
  }

  private static int unordered(List<String> words, List<String> reference) {
    int shared = Ngrams.shared(Ngrams.count(words, 1), Ngrams.count(reference, 1));
    return Math.max(words.size(), reference.size()) - shared;
  }

  @Override
  public double score(long[] sums) {
    return 100.0 * sums[0] / Math.max(1, sums[1]);
  }

  @Override
  public String details(long[] sums) {
    return "(errors = " + sums[0] + " ref_len = " + sums[1] + ")";
  }
}
