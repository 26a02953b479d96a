package org.taiyaku.smt.align;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.core.shards.Codec;

/**
 * Expected counts of some cells of a table, in no order. Like {@link ExpectedCounts} they are in
 * fixed point, so shards can be merged in any order. No cell has both row 0 and column 0.
 */
public final class CellSums {
  public static final Codec<CellSums> CODEC =
      new Codec<>(in -> new CellSums(in.readLongs()), (sums, out) -> out.writeLongs(sums.entries));

  /** Each cell's key, with its row in the high half, and then its sum. */
  private final long[] entries;

  private CellSums(long[] entries) {
    this.entries = entries;
  }

  /** Says how much a cell is worth keeping. */
  public interface Worth {
    float of(int row, int column, double count);
  }

  public int size() {
    return entries.length / 2;
  }

  public int row(int cell) {
    return (int) (entries[2 * cell] >> 32);
  }

  public int column(int cell) {
    return (int) entries[2 * cell];
  }

  public double count(int cell) {
    return entries[2 * cell + 1] / ExpectedCounts.UNIT;
  }

  /** Adds the sums of each cell. */
  public static CellSums merge(Iterator<CellSums> parts) {
    CellSums first = parts.next();
    if (!parts.hasNext()) {
      return first;
    }
    var all = new Builder();
    all.addAll(first);
    parts.forEachRemaining(all::addAll);
    return all.build(1).get(0);
  }

  /** The cells of infinite worth, and at most so many others. Cells that tie go together. */
  public CellSums best(int most, Worth worth) {
    if (size() <= most) {
      return this;
    }
    var worths = new float[size()];
    int exempt = 0;
    for (int cell = 0; cell < worths.length; cell++) {
      worths[cell] = worth.of(row(cell), column(cell), count(cell));
      exempt += Float.isInfinite(worths[cell]) ? 1 : 0;
    }
    int excess = size() - exempt - most;
    if (excess <= 0) {
      return this;
    }
    float[] sorted = worths.clone();
    Arrays.sort(sorted);
    var kept = new long[2 * (most + exempt)];
    int end = 0;
    for (int cell = 0; cell < worths.length; cell++) {
      if (worths[cell] > sorted[excess - 1]) {
        kept[end++] = entries[2 * cell];
        kept[end++] = entries[2 * cell + 1];
      }
    }
    return new CellSums(Arrays.copyOf(kept, end));
  }

  /** Spreads keys evenly, by other bits than those of a hash table's slot. */
  static int group(long key, int groups) {
    return (int) ((((key * 0xD6E8FEB86659FD93L) >>> 32) * groups) >>> 32);
  }

  /** A hash table in which counts add up. */
  public static final class Builder {
    private long[] table = new long[1 << 10];
    private int size;

    public void add(int row, int column, double count) {
      reserve(1);
      add(((long) row << 32) | column, (long) (count * ExpectedCounts.UNIT));
    }

    public void addAll(CellSums sums) {
      // Keys that come in the order of their slots would crowd a table that grew as they came.
      reserve(sums.size());
      addEntries(sums.entries);
    }

    private void addEntries(long[] entries) {
      for (int at = 0; at < entries.length; at += 2) {
        if (entries[at] != 0) {
          add(entries[at], entries[at + 1]);
        }
      }
    }

    private void add(long key, long units) {
      long mixed = key * 0x9E3779B97F4A7C15L;
      int mask = table.length - 2;
      int at = (int) (mixed ^ (mixed >>> 32)) & mask;
      while (table[at] != key && table[at] != 0) {
        at = (at + 2) & mask;
      }
      size += table[at] == 0 ? 1 : 0;
      table[at] = key;
      table[at + 1] += units;
    }

    /** Keeps the table at most two thirds full. */
    private void reserve(int more) {
      long needed = 3L * (size + more);
      if (needed > table.length) {
        long[] old = table;
        table = new long[Math.toIntExact(2 * Long.highestOneBit(needed))];
        size = 0;
        addEntries(old);
      }
    }

    /** The sums in groups. A cell's group depends on the cell alone. */
    public List<CellSums> build(int groups) {
      var room = new int[groups];
      for (int at = 0; at < table.length; at += 2) {
        room[group(table[at], groups)] += table[at] == 0 ? 0 : 2;
      }
      var entries = new long[groups][];
      Arrays.setAll(entries, group -> new long[room[group]]);
      for (int at = 0; at < table.length; at += 2) {
        if (table[at] != 0) {
          int group = group(table[at], groups);
          entries[group][--room[group]] = table[at + 1];
          entries[group][--room[group]] = table[at];
        }
      }
      return Arrays.stream(entries).map(CellSums::new).toList();
    }
  }
}
