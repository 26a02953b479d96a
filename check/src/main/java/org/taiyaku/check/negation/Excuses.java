package org.taiyaku.check.negation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the features, such as words, that mark some pairs out among all. */
final class Excuses {
  /** An excuse holds for at least this share of the pairs that have it ... */
  private static final double LEAST_SHARE = 0.3;

  /** ... and beats chance by this many nats, so that a few faults cannot excuse each other. */
  private static final double LEAST_EVIDENCE = 7;

  private Excuses() {}

  /**
   * Takes the best first, and a later one only for the pairs that are left.
   *
   * @param open the features of each pair to explain
   * @param counts how many of all the pairs have each of those features
   * @param chance the share of all the pairs that are to be explained
   */
  static Set<String> choose(List<Set<String>> open, Map<String, Integer> counts, double chance) {
    var holders = new HashMap<String, List<Integer>>();
    for (int n = 0; n < open.size(); n++) {
      for (String feature : open.get(n)) {
        holders.computeIfAbsent(feature, absent -> new ArrayList<>()).add(n);
      }
    }
    var evidence = new HashMap<String, Double>();
    holders.forEach(
        (f, own) -> evidence.put(f, evidence(own.size(), counts.getOrDefault(f, 1), chance)));
    Comparator<String> bestFirst =
        Comparator.<String>comparingDouble(f -> -evidence.getOrDefault(f, 0.0))
            .thenComparing(f -> f);
    var chosen = new TreeSet<String>();
    var closed = new BitSet();
    for (String feature : holders.keySet().stream().sorted(bestFirst).toList()) {
      List<Integer> own = holders.getOrDefault(feature, List.of());
      long left = own.stream().filter(n -> !closed.get(n)).count();
      if (evidence(left, counts.getOrDefault(feature, 1), chance) >= LEAST_EVIDENCE) {
        chosen.add(feature);
        own.forEach(closed::set);
      }
    }
    return chosen;
  }

  private static double evidence(long open, int all, double chance) {
    double share = (double) open / all;
    return share < LEAST_SHARE ? 0 : open * Math.log(share / chance);
  }
}
