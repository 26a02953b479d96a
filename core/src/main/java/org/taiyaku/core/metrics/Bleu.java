package org.taiyaku.core.metrics;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * BLEU = BP · (p₁p₂p₃p₄)^¼ (Papineni et al. 2002). As in sacreBLEU, the k-th order that has no
 * match counts 2⁻ᵏ of one. Counts: length, closest reference length, 4 matches, 4 totals.
 */
public final class Bleu implements Measure {
  private static final int ORDER = 4;
  private static final int MATCHES = 2;
  private static final int TOTALS = MATCHES + ORDER;

  @Override
  public int size() {
    return TOTALS + ORDER;
  }

  @Override
  public Function<List<String>, int[]> against(List<List<String>> references) {
    var clips = new HashMap<List<String>, Integer>();
    for (List<String> reference : references) {
      for (int n = 1; n <= ORDER; n++) {
        Ngrams.count(reference, n).forEach((gram, count) -> clips.merge(gram, count, Math::max));
      }
    }
    List<Integer> lengths = references.stream().map(List::size).toList();
    return words -> {
      var counts = new int[size()];
      Comparator<Integer> closest = Comparator.comparingInt(n -> Math.abs(n - words.size()));
      counts[0] = words.size();
      counts[1] = lengths.stream().min(closest.thenComparingInt(n -> n)).orElseThrow();
      for (int n = 1; n <= ORDER; n++) {
        counts[MATCHES + n - 1] = Ngrams.shared(Ngrams.count(words, n), clips);
        counts[TOTALS + n - 1] = Ngrams.total(words, n);
      }
      return counts;
    };
  }

  @Override
  public double score(long[] sums) {
    if (sums[MATCHES] == 0 || sums[TOTALS + ORDER - 1] == 0) {
      return 0;
    }
    double product = 1;
    for (double precision : precisions(sums)) {
      product *= precision;
    }
    return 100 * brevityPenalty(sums) * Math.sqrt(Math.sqrt(product));
  }

  private static double[] precisions(long[] sums) {
    var precisions = new double[ORDER];
    double smoothed = 1;
    for (int n = 0; n < ORDER && sums[TOTALS + n] > 0 && sums[MATCHES] > 0; n++) {
      smoothed /= sums[MATCHES + n] == 0 ? 2 : 1;
      precisions[n] = Math.max((double) sums[MATCHES + n], smoothed) / sums[TOTALS + n];
    }
    return precisions;
  }

  private static double brevityPenalty(long[] sums) {
    return sums[0] >= sums[1] ? 1 : StrictMath.exp(1 - (double) sums[1] / sums[0]);
  }

  @Override
  public String details(long[] sums) {
    var precisions = new StringJoiner("/");
    for (double precision : precisions(sums)) {
      precisions.add(String.format(Locale.ROOT, "%.1f", 100 * precision));
    }
    return String.format(
        Locale.ROOT,
        "%s (BP = %.3f hyp_len = %d ref_len = %d)",
        precisions,
        brevityPenalty(sums),
        sums[0],
        sums[1]);
  }
}
