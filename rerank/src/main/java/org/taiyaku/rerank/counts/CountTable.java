package org.taiyaku.rerank.counts;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;

/** A hash table from a key, which is not zero, to a row of counts. */
final class CountTable {
  private static final long MAX_COUNT = 1L << 60;

  private final int width;

  /** Each row is its key and then its counts, so that a look-up touches one cache line. */
  private long[] rows;

  private int mask;
  private int size;

  /** The table whose rows stand wherever this one has none of its own. */
  private final @Nullable CountTable base;

  CountTable(int width) {
    this(width, 0, null);
  }

  private CountTable(int width, int expected, @Nullable CountTable base) {
    this.width = width;
    this.base = base;
    mask = 2 * Integer.highestOneBit(2 + expected + expected / 2) - 1;
    rows = new long[Math.multiplyExact(mask + 1, width + 1)];
  }

  /** A table that reads as this one does, and keeps its changes to itself. */
  CountTable overlay(int expected) {
    return new CountTable(width, expected, this);
  }

  /** Where a key's counts are, or else a free row, whose counts are zero. */
  private int find(long key) {
    int slot = home(key);
    while (rows[slot * (width + 1)] != key && rows[slot * (width + 1)] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot * (width + 1) + 1;
  }

  private int home(long key) {
    return (int) key & mask;
  }

  /** Where a key's counts are, after making its row if need be. Other rows may move. */
  int claim(long key) {
    int row = find(key);
    if (rows[row - 1] == 0) {
      size++;
      if (isTooSmallFor(size)) {
        grow();
        row = find(key);
      }
      rows[row - 1] = key;
      if (base != null) {
        System.arraycopy(base.rows, base.find(key), rows, row, width);
      }
    }
    return row;
  }

  private boolean isTooSmallFor(long keys) {
    return 3 * keys > 2L * mask;
  }

  /** Adds some columns of another table to this one's. */
  void addAll(CountTable other, int... columns) {
    // Keys that come in the order of their slots would crowd a table that grew as they came.
    while (isTooSmallFor(size + other.size)) {
      grow();
    }
    for (int at = 0; at < other.rows.length; at += width + 1) {
      if (other.rows[at] != 0) {
        int row = claim(other.rows[at]);
        for (int column : columns) {
          add(row, column, other.rows[at + 1 + column]);
        }
      }
    }
  }

  /** A key's first count, in a table that is no overlay. */
  long exactFirst(long key) {
    return rows[find(key)];
  }

  private void grow() {
    long[] old = rows;
    rows = new long[Math.multiplyExact(2, old.length)];
    mask = 2 * mask + 1;
    for (int at = 0; at < old.length; at += width + 1) {
      if (old[at] != 0) {
        System.arraycopy(old, at, rows, find(old[at]) - 1, width + 1);
      }
    }
  }

  /** Adds to a count of a claimed row, and returns what it was. */
  long add(int row, int column, long amount) {
    long before = rows[row + column];
    // A later version of an aligner may take back other links than were added.
    rows[row + column] = Math.max(0, before + amount);
    return before;
  }

  /** A key's first count. */
  float first(long key) {
    int row = find(key);
    return base != null && rows[row - 1] == 0 ? base.first(key) : (float) rows[row];
  }

  /** All of a key's counts. */
  float[] row(long key) {
    int row = find(key);
    if (base != null && rows[row - 1] == 0) {
      return base.row(key);
    }
    var counts = new float[width];
    for (int column = 0; column < width; column++) {
      counts[column] = (float) rows[row + column];
    }
    return counts;
  }

  /** Writes the keys in order, and then each column. */
  void write(ModelFile.Output out) {
    var keys = new long[size];
    for (int at = 0, n = 0; at < rows.length; at += width + 1) {
      if (rows[at] != 0) {
        keys[n++] = rows[at];
      }
    }
    Arrays.sort(keys);
    out.writeLongs(keys);
    int[] places = Arrays.stream(keys).mapToInt(this::find).toArray();
    for (int c = 0; c < width; c++) {
      int column = c;
      out.writeLongs(Arrays.stream(places).mapToLong(row -> rows[row + column]).toArray());
    }
  }

  static CountTable read(ModelFile.Input in, int width) {
    long[] keys = in.readLongs();
    var columns = new long[width][];
    for (int column = 0; column < width; column++) {
      columns[column] = in.readLongs();
      in.require(columns[column].length == keys.length, "counts of the wrong length");
    }
    var table = new CountTable(width, keys.length, null);
    long probes = 0;
    for (int n = 0; n < keys.length; n++) {
      in.require(keys[n] != 0 && (n == 0 || keys[n] > keys[n - 1]), "keys out of order");
      int row = table.claim(keys[n]);
      probes += (row / (width + 1) - table.home(keys[n])) & table.mask;
      in.require(probes < 100L * (n + 100), "keys that are not hashes");
      for (int column = 0; column < width; column++) {
        long count = columns[column][n];
        in.require(count >= 0 && count < MAX_COUNT, "an impossible count");
        table.add(row, column, count);
      }
    }
    return table;
  }
}
