package org.taiyaku.smt.score;

/** Sets of source positions, each a bit of a long. A cept is such a set. */
public final class Bits {
  private Bits() {}

  public static long of(int position) {
    return 1L << position;
  }

  /** The positions from {@code from} up to {@code to}, which is below 64. */
  public static long range(int from, int to) {
    return from >= to ? 0 : (1L << to) - (1L << from);
  }

  public static boolean has(long set, int position) {
    return (set & of(position)) != 0;
  }

  public static boolean within(long set, long other) {
    return (set & ~other) == 0;
  }

  public static int first(long set) {
    return Long.numberOfTrailingZeros(set);
  }

  /** The position after the last; 0 for no positions. */
  public static int end(long set) {
    return Long.SIZE - Long.numberOfLeadingZeros(set);
  }

  /** The first position, and those that follow it without a break. */
  public static long firstRun(long set) {
    return set & ~(set + Long.lowestOneBit(set)); // The carry stops just past the run.
  }

  /** The set without its first position. */
  public static long rest(long set) {
    return set & (set - 1);
  }

  /** Model 4's centre of a cept: the ceiling of the mean of its positions, counted from 1. */
  public static int centre(long cept) {
    if (rest(cept) == 0) {
      return first(cept) + 1;
    }
    int sum = 0;
    for (long left = cept; left != 0; left = rest(left)) {
      sum += first(left) + 1;
    }
    int size = Long.bitCount(cept);
    return (sum + size - 1) / size;
  }
}
