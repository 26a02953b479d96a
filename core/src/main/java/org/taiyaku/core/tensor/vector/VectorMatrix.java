package org.taiyaku.core.tensor.vector;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;

/**
 * GEMM by register tiles. B is cut into panels two vectors wide. A tile keeps four rows of a panel
 * of C in eight registers while k runs, so each load of B feeds four multiply-adds. Every output is
 * the plain sum over k in rising order, whichever tile it falls in.
 */
final class VectorMatrix implements PackedMatrix {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int PANEL = 2 * LANES;
  // The JIT loads every broadcast first, so with more rows it runs out of AVX2's sixteen registers
  // and the speed halves.
  private static final int TILE_ROWS = 4;
  // A block of A and a group of panels share the second-level cache. Going along a group before
  // going down it reads and writes C in runs that the processor can fetch ahead.
  private static final int DEPTH_BLOCK = 1024;
  private static final int ROW_BLOCK = 16 * TILE_ROWS;
  private static final int GROUP = 4;

  private final int rows;
  private final int columns;
  // [panel][k * PANEL + column in panel]; the last panel is padded.
  private final float[][] panels;

  VectorMatrix(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    panels = Tensors.zeros((columns + PANEL - 1) / PANEL, rows * PANEL);
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public void set(float[][] b) {
    // Square blocks, so that both the rows and the panel stay in the cache.
    for (int from = 0; from < rows; from += PANEL) {
      for (int p = 0; p < panels.length; p++) {
        int width = Math.min(PANEL, columns - p * PANEL);
        for (int k = from; k < Math.min(rows, from + PANEL); k++) {
          System.arraycopy(b[k], p * PANEL, panels[p], k * PANEL, width);
        }
      }
    }
  }

  @Override
  public void setTransposed(float[][] transposed) {
    // Four columns at a time share the loop's overhead. The last is repeated into the padding.
    for (int j = 0; j < columns; j += 4) {
      float[] column0 = transposed[j];
      float[] column1 = transposed[Math.min(j + 1, columns - 1)];
      float[] column2 = transposed[Math.min(j + 2, columns - 1)];
      float[] column3 = transposed[Math.min(j + 3, columns - 1)];
      float[] panel = panels[j / PANEL];
      int lane = j % PANEL;
      for (int k = 0; k < rows; k++) {
        panel[k * PANEL + lane] = column0[k];
        panel[k * PANEL + lane + 1] = column1[k];
        panel[k * PANEL + lane + 2] = column2[k];
        panel[k * PANEL + lane + 3] = column3[k];
      }
    }
  }

  @Override
  public void multiply(float[][] a, float[][] start, float[][] c) {
    int whole = columns / PANEL;
    // Blocks of equal depth, because a shallow last one would spend its time loading and storing C.
    int blocks = (rows + DEPTH_BLOCK - 1) / DEPTH_BLOCK;
    int depth = (rows + blocks - 1) / blocks;
    for (int first = 0; first < a.length; first += ROW_BLOCK) {
      int end = Math.min(a.length, first + ROW_BLOCK);
      for (int from = 0; from < rows; from += depth) {
        int to = Math.min(rows, from + depth);
        for (int group = 0; group < whole; group += GROUP) {
          for (int row = first; row < end; row += TILE_ROWS) {
            for (int p = group; p < Math.min(whole, group + GROUP); p++) {
              tile(a, row, panels[p], from, to, from == 0 ? start : c, c, p * PANEL);
            }
          }
        }
      }
    }
    if (whole < panels.length) {
      // A masked store would run as scalar code, so the ragged panel goes through padded rows.
      var padded = new float[a.length][];
      Arrays.setAll(padded, i -> Arrays.copyOfRange(start[i], whole * PANEL, (whole + 1) * PANEL));
      for (int row = 0; row < a.length; row += TILE_ROWS) {
        tile(a, row, panels[whole], 0, rows, padded, padded, 0);
      }
      for (int i = 0; i < a.length; i++) {
        System.arraycopy(padded[i], 0, c[i], whole * PANEL, columns % PANEL);
      }
    }
  }

  /**
   * {@code C = start + A B} for four rows and one panel, over {@code from <= k < to}. A tile that
   * overhangs the last row repeats that row, and so stores the same values twice.
   */
  private static void tile(
      float[][] a,
      int row,
      float[] panel,
      int from,
      int to,
      float[][] start,
      float[][] c,
      int column) {
    int last = a.length - 1;
    int row1 = Math.min(row + 1, last);
    int row2 = Math.min(row + 2, last);
    int row3 = Math.min(row + 3, last);
    float[] a0 = a[row];
    float[] a1 = a[row1];
    float[] a2 = a[row2];
    float[] a3 = a[row3];
    var left0 = FloatVector.fromArray(SPECIES, start[row], column);
    var right0 = FloatVector.fromArray(SPECIES, start[row], column + LANES);
    var left1 = FloatVector.fromArray(SPECIES, start[row1], column);
    var right1 = FloatVector.fromArray(SPECIES, start[row1], column + LANES);
    var left2 = FloatVector.fromArray(SPECIES, start[row2], column);
    var right2 = FloatVector.fromArray(SPECIES, start[row2], column + LANES);
    var left3 = FloatVector.fromArray(SPECIES, start[row3], column);
    var right3 = FloatVector.fromArray(SPECIES, start[row3], column + LANES);
    for (int k = from; k < to; k++) {
      var left = FloatVector.fromArray(SPECIES, panel, k * PANEL);
      var right = FloatVector.fromArray(SPECIES, panel, k * PANEL + LANES);
      var x = FloatVector.broadcast(SPECIES, a0[k]);
      left0 = x.fma(left, left0);
      right0 = x.fma(right, right0);
      x = FloatVector.broadcast(SPECIES, a1[k]);
      left1 = x.fma(left, left1);
      right1 = x.fma(right, right1);
      x = FloatVector.broadcast(SPECIES, a2[k]);
      left2 = x.fma(left, left2);
      right2 = x.fma(right, right2);
      x = FloatVector.broadcast(SPECIES, a3[k]);
      left3 = x.fma(left, left3);
      right3 = x.fma(right, right3);
    }
    left0.intoArray(c[row], column);
    right0.intoArray(c[row], column + LANES);
    left1.intoArray(c[row1], column);
    right1.intoArray(c[row1], column + LANES);
    left2.intoArray(c[row2], column);
    right2.intoArray(c[row2], column + LANES);
    left3.intoArray(c[row3], column);
    right3.intoArray(c[row3], column + LANES);
  }
}
