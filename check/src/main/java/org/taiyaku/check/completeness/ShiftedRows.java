package org.taiyaku.check.completeness;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.SentencePair;

/**
 * Finds runs of rows that hold the translations of other rows, as after a lost line. It goes by
 * lengths alone, because a file that is shifted throughout teaches nothing about its words.
 */
public final class ShiftedRows {
  private static final int FURTHEST = 3;

  /** The nats that it costs to start or end a run. One row gives about one or two. */
  private static final double CHANGE = 12;

  /** The share of rows whose length says nothing, so that no one row decides. */
  private static final double ODD = 0.1;

  private ShiftedRows() {}

  /** For each row, how many rows further on the source of its translation is, by Viterbi search. */
  public static int[] offsets(List<SentencePair> rows, LengthNorm norm) {
    double[] sources = rows.stream().mapToDouble(row -> LengthNorm.letters(row.source())).toArray();
    // State s is the offset s − FURTHEST.
    var scores = new double[2 * FURTHEST + 1];
    Arrays.setAll(scores, state -> state == FURTHEST ? 0 : -CHANGE);
    var previous = new byte[rows.size()][scores.length];
    for (int row = 0; row < rows.size(); row++) {
      double target = LengthNorm.letters(rows.get(row).target());
      int best = best(scores);
      double afterChange = scores[best] - CHANGE;
      for (int state = 0; state < scores.length; state++) {
        previous[row][state] = (byte) (afterChange > scores[state] ? best : state);
        scores[state] = Math.max(afterChange, scores[state]);
        int source = row + state - FURTHEST;
        if (target > 0 && source >= 0 && source < sources.length) {
          scores[state] +=
              Math.log(ODD + (1 - ODD) * Math.exp(-norm.unrelated(sources[source], target)));
        }
      }
    }
    var offsets = new int[rows.size()];
    for (int row = rows.size() - 1, state = best(scores);
        row >= 0;
        state = previous[row--][state]) {
      offsets[row] = state - FURTHEST;
    }
    return offsets;
  }

  private static int best(double[] scores) {
    int best = FURTHEST;
    for (int state = 0; state < scores.length; state++) {
      best = scores[state] > scores[best] ? state : best;
    }
    return best;
  }
}
