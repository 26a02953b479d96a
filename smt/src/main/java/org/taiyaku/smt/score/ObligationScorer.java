package org.taiyaku.smt.score;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.score.Obligations.Obligation;

/**
 * What it costs to break one piece's {@link Obligations}, in the parts that searches subtract. No
 * cost is negative, so a score without them is a bound. What a word costs by itself is in its
 * {@link TargetWord}.
 */
public final class ObligationScorer {
  private final PreparedPiece input;
  private final double[] weights;
  private final Obligations obligations;
  // For each obligation.
  private final int[] anchors;
  private final double[] costs;

  ObligationScorer(PreparedPiece input, double[] weights) {
    this.input = input;
    this.weights = weights;
    obligations = input.obligations;
    anchors = obligations.all.stream().mapToInt(Obligation::anchor).toArray();
    costs =
        obligations.all.stream()
            .mapToDouble(each -> weights[each.feature().index] * each.strength())
            .toArray();
  }

  /** The cost of the obligations that some source words bring and that are not yet met. */
  public double owed(long met, long covered) {
    double cost = 0;
    for (long left = ~met; left != 0 && Bits.first(left) < costs.length; left = Bits.rest(left)) {
      int k = Bits.first(left);
      cost += Bits.has(covered, anchors[k]) ? costs[k] : 0;
    }
    return cost;
  }

  /** What a word costs wherever it stands. */
  static double costOfWord(PreparedPiece input, int word, double[] weights) {
    return cost(input.obligations.offence(NgramTrie.ABSENT, word), weights)
        + (input.isBanned(word) ? weights[Feature.BROKEN_TERMS.index] : 0);
  }

  private static double cost(Obligations.@Nullable Offence offence, double[] weights) {
    return offence == null ? 0 : weights[offence.feature().index] * offence.strength();
  }

  /** What the last of the words from {@code from} up to {@code to} costs for those before it. */
  public double costOfLast(int[] ids, int from, int to) {
    return to - from < 2
        ? 0
        : cost(obligations.offence(ids[to - 2], ids[to - 1]), weights)
            + (obligations.breaksTerms(ids, from, to) ? weights[Feature.BROKEN_TERMS.index] : 0)
            + (obligations.echoes(ids, from, to) ? weights[Feature.ECHOES.index] : 0);
  }

  /** The obligations that some words meet. */
  public long metBy(TargetWord[] words) {
    int[] ids = visible(words);
    long met = 0;
    for (int to = 1; to <= ids.length; to++) {
      met |= obligations.metByLast(ids, 0, to);
    }
    return met;
  }

  /** All that some words cost as the translation of some source words. */
  public double cost(TargetWord[] words, long covered) {
    int[] ids = visible(words);
    double cost = 0;
    long met = 0;
    for (int to = 1; to <= ids.length; to++) {
      cost += costOfLast(ids, 0, to);
      met |= obligations.metByLast(ids, 0, to);
    }
    return cost + owed(met, covered);
  }

  private int[] visible(TargetWord[] words) {
    var ids = new int[words.length];
    Arrays.setAll(ids, i -> words[i].id);
    return PlainScore.visible(input, ids);
  }
}
