package org.taiyaku.smt.align;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.taiyaku.core.ModelFile;

/**
 * Expected counts of word pairs as compressed sparse rows, and the conditional probabilities that
 * they imply: {@code value = count / total(row)}. For t(f | e), a row is an e and a column an f.
 */
public final class LexicalTable {
  /** The probability of a pair that the lexicon lacks. */
  public static final float FLOOR = 1e-7f;

  private final int columnCount;
  private final int[] starts;
  private final int[] columns;
  private final float[] counts;
  private final float[] values;
  private final float[] totals;

  private final SlotIndex index;

  private LexicalTable(int columnCount, int[] starts, int[] columns, float[] counts) {
    this.columnCount = columnCount;
    this.starts = starts;
    this.columns = columns;
    this.counts = counts;
    values = new float[counts.length];
    totals = new float[rows()];
    index = new SlotIndex(starts, columns);
    for (int row = 0; row < rows(); row++) {
      double total = 0;
      for (int slot = start(row); slot < end(row); slot++) {
        total += counts[slot];
      }
      totals[row] = (float) total;
      for (int slot = start(row); slot < end(row); slot++) {
        values[slot] = (float) (counts[slot] / total);
      }
    }
  }

  /** Counts the links of one alignment for each pair, with a row for each e. */
  public static LexicalTable ofAlignments(Bitext corpus, int[][] alignments) {
    var links = LongStream.builder();
    for (int pair = 0; pair < corpus.size(); pair++) {
      int[] a = alignments[pair];
      for (int j = 0; j < a.length; j++) {
        long e = a[j] == 0 ? 0 : corpus.e()[pair][a[j] - 1];
        links.add((e << 32) | corpus.f()[pair][j]);
      }
    }
    long[] sorted = links.build().sorted().toArray();
    var builder = new Builder(corpus.eWords(), corpus.fWords());
    for (int from = 0, to = 1; from < sorted.length; to++) {
      if (to == sorted.length || sorted[to] != sorted[from]) {
        builder.add((int) (sorted[from] >>> 32), (int) sorted[from], to - from);
        from = to;
      }
    }
    return builder.build();
  }

  /** See {@link SlotIndex#mayHold}. */
  public int mayHold(int row, int column) {
    return index.mayHold(row, column);
  }

  /** The number of rows, NULL included. */
  public int rows() {
    return starts.length - 1;
  }

  /** The number of columns, NULL included. */
  public int columns() {
    return columnCount;
  }

  /** The number of slots. */
  public int size() {
    return columns.length;
  }

  /** A row's first slot. Its slots are in order of column. */
  public int start(int row) {
    return starts[row];
  }

  /** The slot after a row's last. */
  public int end(int row) {
    return starts[row + 1];
  }

  /** A slot's column. */
  public int column(int slot) {
    return columns[slot];
  }

  /** A slot's probability given its row. */
  public float value(int slot) {
    return values[slot];
  }

  /** A slot's expected count. */
  public float count(int slot) {
    return counts[slot];
  }

  /** The sum of a row's counts; 0 for an unknown word. */
  public float total(int row) {
    return row >= 0 && row < totals.length ? totals[row] : 0;
  }

  /** A pair's slot, or -1 if the lexicon lacks it. */
  public int slot(int row, int column) {
    return index.slot(row, column);
  }

  /** The probability of a column given a row; 0 if the lexicon lacks the pair. */
  public float get(int row, int column) {
    int slot = slot(row, column);
    return slot < 0 ? 0 : values[slot];
  }

  /** A pair's expected count; 0 if the lexicon lacks the pair. */
  public float count(int row, int column) {
    int slot = slot(row, column);
    return slot < 0 ? 0 : counts[slot];
  }

  /** A pair's t matrix, with a floor under every entry. */
  public float[][] matrix(int[] f, int[] e) {
    var t = new float[f.length][];
    for (int j = 0; j < f.length; j++) {
      t[j] = new float[e.length + 1];
      for (int i = 0; i <= e.length; i++) {
        t[j][i] = Math.max(FLOOR, get(i == 0 ? 0 : e[i - 1], f[j]));
      }
    }
    return t;
  }

  /** The same counts with rows and columns exchanged. */
  public LexicalTable inverse() {
    var inverseStarts = new int[columnCount + 1];
    for (int column : columns) {
      inverseStarts[column + 1]++;
    }
    for (int column = 0; column < columnCount; column++) {
      inverseStarts[column + 1] += inverseStarts[column];
    }
    int[] next = inverseStarts.clone();
    var inverseColumns = new int[size()];
    var inverseCounts = new float[size()];
    for (int row = 0; row < rows(); row++) {
      for (int slot = start(row); slot < end(row); slot++) {
        int to = next[columns[slot]]++;
        inverseColumns[to] = row;
        inverseCounts[to] = counts[slot];
      }
    }
    return new LexicalTable(rows(), inverseStarts, inverseColumns, inverseCounts);
  }

  /** Writes the counts. */
  public void write(ModelFile.Output out) {
    var used = new int[columnCount];
    for (int column : columns) {
      used[column]++;
    }
    // The column sizes are redundant, but let a reader check the number of columns.
    out.writeInts(used);
    out.writeInts(starts);
    out.writeInts(columns);
    out.writeFloats(counts);
  }

  /** Reads what {@link #write} wrote. */
  public static LexicalTable read(ModelFile.Input in) {
    int[] used = in.readInts();
    int[] starts = in.readInts();
    int[] columns = in.readInts();
    float[] counts = in.readFloats();
    in.require(used.length > 0 && starts.length > 1 && starts[0] == 0, "a lexicon without NULL");
    in.require(starts[starts.length - 1] == columns.length, "lexicon rows of the wrong length");
    in.require(counts.length == columns.length, "lexicon counts of the wrong length");
    for (int row = 0; row + 1 < starts.length; row++) {
      in.require(starts[row] <= starts[row + 1], "lexicon rows out of order");
      for (int slot = starts[row]; slot < starts[row + 1]; slot++) {
        in.require(slot == starts[row] || columns[slot] > columns[slot - 1], "unsorted row");
        in.require(used[columns[slot]]-- > 0, "lexicon columns of the wrong length");
        in.require(counts[slot] > 1e-12 && counts[slot] < 1e12, "an impossible count");
      }
    }
    return new LexicalTable(used.length, starts, columns, counts);
  }

  /** Collects rows in order, and each row's columns in order. */
  public static final class Builder {
    private final int columnCount;
    private final int[] starts;
    private int[] columns = new int[1024];
    private float[] counts = new float[1024];
    private int size;

    // The row being accumulated: each column's sum, and the columns that have one.
    private final double[] sums;
    private final int[] touched;
    private int touchedCount;

    public Builder(int rows, int columnCount) {
      this.columnCount = columnCount;
      this.starts = new int[rows + 1];
      sums = new double[columnCount];
      touched = new int[columnCount + 1];
    }

    /** Adds a positive count to the coming row, with columns in any order. */
    public void accumulate(int column, double count) {
      touched[touchedCount] = column;
      touchedCount += sums[column] == 0 ? 1 : 0;
      sums[column] += count;
    }

    /** Makes a row of what was accumulated. */
    public void endRow(int row) {
      Arrays.sort(touched, 0, touchedCount);
      for (int k = 0; k < touchedCount; k++) {
        add(row, touched[k], sums[touched[k]]);
        sums[touched[k]] = 0;
      }
      touchedCount = 0;
    }

    public void add(int row, int column, double count) {
      if (size == columns.length) {
        columns = Arrays.copyOf(columns, 2 * size);
        counts = Arrays.copyOf(counts, 2 * size);
      }
      columns[size] = column;
      counts[size++] = (float) count;
      starts[row + 1] = size;
    }

    public LexicalTable build() {
      for (int row = 1; row < starts.length; row++) {
        starts[row] = Math.max(starts[row], starts[row - 1]);
      }
      return new LexicalTable(
          columnCount, starts, Arrays.copyOf(columns, size), Arrays.copyOf(counts, size));
    }
  }
}
