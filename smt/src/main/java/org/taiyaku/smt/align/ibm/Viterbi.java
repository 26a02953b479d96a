package org.taiyaku.smt.align.ibm;

import static org.taiyaku.smt.align.JumpWidths.REACH;
import static org.taiyaku.smt.align.JumpWidths.WIDTHS;
import static org.taiyaku.smt.align.ibm.Transitions.FAR_LEFT;
import static org.taiyaku.smt.align.ibm.Transitions.FAR_RIGHT;

/** The HMM's best path: the recursion of {@link ForwardBackward} with max in place of Σ. */
final class Viterbi {
  private Viterbi() {}

  static int[] path(Transitions transitions, float[][] t) {
    int l = transitions.l;
    // Row j holds the best score at each position before word j, scaled to a maximum of 1.
    var best = new float[t.length + 1][];
    best[0] = new float[l + 1];
    best[0][0] = 1;
    var byNull = new boolean[t.length][];
    for (int j = 0; j < t.length; j++) {
      float[] next = arrivals(transitions, best[j]);
      byNull[j] = new boolean[l + 1];
      float top = 0;
      for (int k = 0; k <= l; k++) {
        float real = next[k] * t[j][k];
        float stay = best[j][k] * transitions.toNull * t[j][0];
        byNull[j][k] = stay >= real;
        next[k] = stay >= real ? stay : real;
        top = next[k] > top ? next[k] : top;
      }
      for (int k = 0; k <= l; k++) {
        next[k] /= top;
      }
      best[j + 1] = next;
    }
    var a = new int[t.length];
    int k = origin(transitions, best[t.length], l + 1);
    for (int j = t.length - 1; j >= 0; j--) {
      if (!byNull[j][k]) {
        a[j] = k;
        k = origin(transitions, best[j], k);
      }
    }
    return a;
  }

  /** A state that scores less than this is beaten everywhere by a jump from the best one. */
  private static float weakestJumpOfBest(Transitions transitions, float[] from) {
    int best = 0;
    while (from[best] < 1) {
      best++;
    }
    float weakest = 1;
    for (int width = 0; width < WIDTHS; width++) {
      float p = transitions.band[best * WIDTHS + width];
      weakest = p > 0 && p < weakest ? p : weakest;
    }
    return weakest;
  }

  /** max_i from(i) P(k | i) for each k. */
  private static float[] arrivals(Transitions transitions, float[] from) {
    int l = transitions.l;
    float[] band = transitions.band;
    var to = new float[l + 1];
    float rightward = 0;
    float leftward = 0;
    for (int k = REACH; k <= l; k++) {
      float right = from[k - REACH] * band[(k - REACH) * WIDTHS + FAR_RIGHT];
      rightward = right > rightward ? right : rightward;
      to[k] = rightward;
    }
    for (int k = l - REACH; k >= 1; k--) {
      float left = from[k + REACH] * band[(k + REACH) * WIDTHS + FAR_LEFT];
      leftward = left > leftward ? left : leftward;
      to[k] = leftward > to[k] ? leftward : to[k];
    }
    float hopeless = weakestJumpOfBest(transitions, from);
    for (int i = 0; i <= l; i++) {
      if (from[i] >= hopeless) {
        int shift = i * WIDTHS + REACH - i;
        int end = Math.min(l + 1, i + REACH);
        for (int k = Math.max(1, i - REACH + 1); k < end; k++) {
          to[k] = Math.max(to[k], from[i] * band[shift + k]);
        }
      }
    }
    return to;
  }

  /**
   * The position that the best path to k came from. Finding it again is cheaper than storing it.
   */
  private static int origin(Transitions transitions, float[] from, int k) {
    int origin = 0;
    float top = 0;
    for (int i = 0; i < from.length; i++) {
      float score = from[i] * transitions.probability(i, k);
      if (score > top) {
        top = score;
        origin = i;
      }
    }
    return origin;
  }
}
