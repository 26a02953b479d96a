package org.taiyaku.core.search;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of a translation: its last piece and a link to the rest.
 *
 * @param before the prefix without this piece; null for the empty translation
 * @param logProbability of this piece alone
 * @param total of the whole prefix
 * @param reward what the whole prefix has earned from {@link Hints}
 * @param truncated whether the search ended it at the length cap
 * @param attention α over the source pieces in the step that chose this piece, as the network gave
 *     it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Prefix(
    @Nullable Prefix before,
    int piece,
    double logProbability,
    double total,
    double reward,
    boolean truncated,
    float[] attention) {
  /** A translation that has not begun. The decoder reads {@code start} first. */
  static Prefix empty(int start) {
    return new Prefix(null, start, 0, 0, 0, false, new float[0]);
  }

  Prefix then(int next, double nextLogProbability, double nextReward, float[] nextAttention) {
    return new Prefix(
        this,
        next,
        nextLogProbability,
        total + nextLogProbability,
        reward + nextReward,
        false,
        nextAttention);
  }

  Prefix cut(boolean atCap) {
    return new Prefix(before, piece, logProbability, total, reward, atCap, attention);
  }

  /** What the search ranks by: the log-probability and the reward. */
  public double score() {
    return total + reward;
  }

  /** One prefix for each piece, first to last. */
  public List<Prefix> steps() {
    var steps = new ArrayDeque<Prefix>();
    for (Prefix step = this; step.before != null; step = step.before) {
      steps.addFirst(step);
    }
    return List.copyOf(steps);
  }
}
