package org.taiyaku.smt.memory;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.ModelFile;

/** Stores many short arrays as a few long ones, which are read in bulk. */
public final class IntRows {
  private static final int ROWS_AT_ONCE = 4096;

  private IntRows() {}

  /** Writes the rows' lengths, and then their values end to end. */
  public static void write(ModelFile.Output out, List<int[]> rows) {
    var lengths = new int[rows.size()];
    Arrays.setAll(lengths, row -> rows.get(row).length);
    out.writeInts(lengths);
    for (int first = 0; first < lengths.length; first += ROWS_AT_ONCE) {
      int end = Math.min(lengths.length, first + ROWS_AT_ONCE);
      var values = new int[Arrays.stream(lengths, first, end).sum()];
      for (int row = first, at = 0; row < end; at += lengths[row++]) {
        System.arraycopy(rows.get(row), 0, values, at, lengths[row]);
      }
      out.writeInts(values);
    }
  }

  /** Reads rows whose values must be from {@code lowest} up to, but not including, a limit. */
  public static int[][] read(ModelFile.Input in, int lowest, int limit) {
    int[] lengths = in.readInts();
    var rows = new int[lengths.length][];
    for (int first = 0; first < lengths.length; first += ROWS_AT_ONCE) {
      int[] values = in.readInts();
      in.require(areWithin(values, lowest, limit), "a value is out of range");
      int at = 0;
      for (int row = first; row < Math.min(lengths.length, first + ROWS_AT_ONCE); row++) {
        in.require(lengths[row] >= 0 && lengths[row] <= values.length - at, "an impossible row");
        rows[row] = Arrays.copyOfRange(values, at, at + lengths[row]);
        at += lengths[row];
      }
      in.require(at == values.length, "values are left over");
    }
    return rows;
  }

  /** Whether every value is from {@code lowest} up to, but not including, a limit. */
  public static boolean areWithin(int[] values, int lowest, int limit) {
    for (int value : values) {
      if (value < lowest || value >= limit) {
        return false;
      }
    }
    return true;
  }
}
