package org.taiyaku.check.pairing;

import java.util.Arrays;

/** Remembers a number for pairs of sentences, which the search meets again in many groups. */
final class RecentPairs {
  // More than the rows that a group spans, and than the columns of most bands.
  private static final int ROWS = 8;
  private static final int MAX_COLUMNS = 2048;

  interface Measure {
    long of(int j, int i);
  }

  private final Measure measure;
  private final int columns;
  private final long[] keys;
  private final long[] values;

  RecentPairs(int targets, Measure measure) {
    this.measure = measure;
    columns = Math.min(MAX_COLUMNS, targets);
    keys = new long[ROWS * columns];
    values = new long[keys.length];
    Arrays.fill(keys, -1);
  }

  long get(int j, int i) {
    int slot = j % ROWS * columns + i % columns;
    long key = (long) j << Integer.SIZE | i;
    if (keys[slot] != key) {
      keys[slot] = key;
      values[slot] = measure.of(j, i);
    }
    return values[slot];
  }
}
