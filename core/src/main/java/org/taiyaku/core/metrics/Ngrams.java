package org.taiyaku.core.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bags of n-grams. */
final class Ngrams {
  private Ngrams() {}

  static <T> Map<List<T>, Integer> count(List<T> items, int order) {
    var counts = new HashMap<List<T>, Integer>();
    for (int i = 0; i + order <= items.size(); i++) {
      counts.merge(items.subList(i, i + order), 1, Integer::sum);
    }
    return counts;
  }

  static int total(List<?> items, int order) {
    return Math.max(0, items.size() - order + 1);
  }

  /** Σ min(a(g), b(g)) over n-grams g. */
  static <T> int shared(Map<T, Integer> a, Map<T, Integer> b) {
    int shared = 0;
    for (var entry : a.entrySet()) {
      shared += Math.min(entry.getValue(), b.getOrDefault(entry.getKey(), 0));
    }
    return shared;
  }
}
