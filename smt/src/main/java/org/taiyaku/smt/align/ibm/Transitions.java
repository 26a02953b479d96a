package org.taiyaku.smt.align.ibm;

import static org.taiyaku.smt.align.JumpWidths.REACH;
import static org.taiyaku.smt.align.JumpWidths.WIDTHS;

import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.JumpWidths;

/**
 * The HMM's transitions in one sentence, from positions 0 to l, to positions 1 to l + 1. Only a
 * band of near jumps is stored, so a step of the HMM costs O(l · REACH) and not O(l²).
 */
final class Transitions {
  static final int FAR_LEFT = 0;
  static final int FAR_RIGHT = WIDTHS - 1;

  final int l;

  /** P(k | i) at {@code i * WIDTHS + REACH + (k - i)}, with k − i clipped to ±REACH. */
  final float[] band;

  /** P(NULL | i), for any i. */
  final float toNull;

  Transitions(int l, float toNull) {
    this.l = l;
    band = new float[(l + 1) * WIDTHS];
    this.toNull = toNull;
  }

  /** Sets the jumps from i, normalised over the widths that stay within the sentence. */
  void set(int i, Distributions widths, int context) {
    int first = Math.max(FAR_LEFT, REACH + 1 - i);
    int last = Math.min(FAR_RIGHT, REACH + l + 1 - i);
    float sum = 0;
    for (int width = first; width <= last; width++) {
      sum += widths.probability(context, width);
    }
    float scale = (1 - toNull) / sum;
    for (int width = first; width <= last; width++) {
      band[i * WIDTHS + width] = scale * widths.probability(context, width);
    }
    band[i * WIDTHS + FAR_LEFT] /= (float) Math.max(1, i - REACH);
    band[i * WIDTHS + FAR_RIGHT] /= (float) Math.max(1, l + 2 - i - REACH);
  }

  float probability(int i, int k) {
    return band[i * WIDTHS + JumpWidths.width(i, k)];
  }
}
