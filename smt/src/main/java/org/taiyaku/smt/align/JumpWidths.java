package org.taiyaku.smt.align;

/** How the HMMs of both aligners sort jumps by their width. */
public final class JumpWidths {
  /** Jumps at least this wide share one probability in each direction. */
  public static final int REACH = 8;

  /** The number of widths. */
  public static final int WIDTHS = 2 * REACH + 1;

  /** Fixed, since EM alone would let NULL take over. */
  public static final float NULL_RATE = 0.2f;

  /** Flattening keeps every jump well above this, and the float arithmetic relies on that. */
  public static final double LEAST = 1e-4;

  private JumpWidths() {}

  /** Jumps that mildly prefer a step to the next word. */
  public static Distributions firstWidths(int contexts) {
    var counts = new double[contexts * WIDTHS];
    for (int k = 0; k < counts.length; k++) {
      int jump = k % WIDTHS - REACH;
      counts[k] = Math.abs(jump) == REACH ? 400 : 1000.0 / (2 + Math.abs(jump - 1));
    }
    return Distributions.estimate(counts, WIDTHS, 1, 0);
  }

  /** The width, from 0, of a jump from position i to position k. */
  public static int width(int i, int k) {
    return Math.max(0, Math.min(WIDTHS - 1, REACH + k - i));
  }
}
