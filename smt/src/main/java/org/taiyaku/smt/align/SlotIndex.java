package org.taiyaku.smt.align;

import java.util.Arrays;

/**
 * Finds a cell of compressed sparse rows in constant time. Each row has a small hash table of its
 * own, so that look-ups in one row stay within a few cache lines.
 */
final class SlotIndex {
  private static final long FREE = -1;

  /** Where each row's table starts. Its size is a power of two, and it is never full. */
  private final int[] tables;

  /** The column in the high half, and the slot in the low. */
  private final long[] entries;

  /** A bit for each cell, by hash, in an array small enough to stay in the cache. */
  private final long[] filter;

  SlotIndex(int[] starts, int[] columns) {
    int rows = starts.length - 1;
    tables = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      int length = starts[row + 1] - starts[row];
      tables[row + 1] = tables[row] + Integer.highestOneBit(3 * length + 1);
    }
    entries = new long[tables[rows]];
    Arrays.fill(entries, FREE);
    filter = new long[Integer.highestOneBit(columns.length / 2 + 1)];
    for (int row = 0; row < rows; row++) {
      for (int slot = starts[row]; slot < starts[row + 1]; slot++) {
        entries[place(row, columns[slot])] = ((long) columns[slot] << 32) | slot;
        int bit = bit(row, columns[slot]);
        filter[(bit >>> 6) & (filter.length - 1)] |= 1L << bit;
      }
    }
  }

  /** The place that holds the column, or else the free one where it would go. */
  private int place(int row, int column) {
    int table = tables[row];
    int mask = tables[row + 1] - table - 1;
    int probe = (int) ((column * 0x9E3779B97F4A7C15L) >>> 32) & mask;
    for (long entry; (entry = entries[table + probe]) != FREE && (int) (entry >> 32) != column; ) {
      probe = (probe + 1) & mask;
    }
    return table + probe;
  }

  private static int bit(int row, int column) {
    return (int) ((row * 0xD6E8FEB86659FD93L + column * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** A cell's slot, or -1. Any row and column may be asked for. */
  int slot(int row, int column) {
    return row < 0 || row >= tables.length - 1 ? -1 : (int) entries[place(row, column)];
  }

  /** 0 if there is surely no such cell, else 1: a number, so that callers need no branch. */
  int mayHold(int row, int column) {
    int bit = bit(row, column);
    return (int) (filter[(bit >>> 6) & (filter.length - 1)] >>> bit) & 1;
  }
}
