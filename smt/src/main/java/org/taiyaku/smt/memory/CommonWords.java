package org.taiyaku.smt.memory;

import java.util.Arrays;

/** Which words two sentences have in common, in order. */
public final class CommonWords {
  /** What {@link #of} gives for a word that has no partner. */
  public static final int UNMATCHED = -1;

  private CommonWords() {}

  /**
   * For each word of the query, the position of the equal word that a shortest edit script keeps,
   * or {@link #UNMATCHED}. Among shortest scripts, one that keeps the most words is chosen.
   */
  public static int[] of(int[] query, int[] sentence) {
    int edit = query.length + 1;
    int[][] cost = table(query, sentence, edit);
    var partners = new int[query.length];
    Arrays.fill(partners, UNMATCHED);
    for (int i = query.length, k = sentence.length; i > 0 && k > 0; ) {
      boolean same = query[i - 1] == sentence[k - 1];
      if (cost[i][k] == cost[i - 1][k - 1] + (same ? -1 : edit)) {
        i--;
        k--;
        partners[i] = same ? k : UNMATCHED;
      } else if (cost[i][k] == cost[i - 1][k] + edit) {
        i--;
      } else {
        k--;
      }
    }
    return partners;
  }

  private static int[][] table(int[] query, int[] sentence, int edit) {
    var cost = new int[query.length + 1][sentence.length + 1];
    for (int i = 0; i <= query.length; i++) {
      for (int k = 0; k <= sentence.length; k++) {
        cost[i][k] =
            i == 0 || k == 0
                ? (i + k) * edit
                : Math.min(
                    cost[i - 1][k - 1] + (query[i - 1] == sentence[k - 1] ? -1 : edit),
                    Math.min(cost[i - 1][k], cost[i][k - 1]) + edit);
      }
    }
    return cost;
  }
}
