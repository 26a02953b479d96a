package org.taiyaku.core.tensor.vector;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;

/**
 * GEMM by register tiles. B is cut into panels two vectors wide. A tile keeps four or eight rows of
 * one or two panels of C in registers while k runs, so each load of B feeds that many
 * multiply-adds. Every output is the plain sum over k in rising order, whichever tile it falls in.
 */
final class VectorMatrix extends PackedMatrix {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int PANEL = 2 * LANES;
  // AVX-512 and ARM have 32 vector registers, and other x86 processors 16. A tile that needs more
  // than there are runs at half the speed.
  static final boolean MANY_REGISTERS =
      LANES >= 16 || "aarch64".equals(System.getProperty("os.arch"));
  // A block of A and a group of panels share the second-level cache. Going along a group before
  // going down it reads and writes C in runs that the processor can fetch ahead.
  private static final int DEPTH_BLOCK = 1024;
  private static final int ROW_BLOCK = MANY_REGISTERS ? 256 : 64;
  private static final int GROUP = MANY_REGISTERS ? 2 : 4;

  // [panel][k * PANEL + column in panel]; the last panel is padded.
  private final float[][] panels;

  VectorMatrix(int rows, int columns) {
    super(rows, columns);
    panels = Tensors.zeros((columns + PANEL - 1) / PANEL, rows * PANEL);
  }

  @Override
  protected float element(int k, int j) {
    return panels[j / PANEL][k * PANEL + j % PANEL];
  }

  @Override
  protected void copyRows(float[][] b) {
    // Square blocks, so that both the rows and the panel stay in the cache.
    for (int from = 0; from < rows(); from += PANEL) {
      for (int p = 0; p < panels.length; p++) {
        int width = Math.min(PANEL, columns() - p * PANEL);
        for (int k = from; k < Math.min(rows(), from + PANEL); k++) {
          System.arraycopy(b[k], p * PANEL, panels[p], k * PANEL, width);
        }
      }
    }
  }

  @Override
  protected void copyColumns(int first, float[][] block) {
    for (int j = 0, count; j < block.length; j += count) {
      float[] panel = panels[(first + j) / PANEL];
      int lane = (first + j) % PANEL;
      // Four columns at a time share the loop's overhead. Fewer repeat their last.
      count = Math.min(4, Math.min(PANEL - lane, block.length - j));
      int second = Math.min(1, count - 1);
      int third = Math.min(2, count - 1);
      int fourth = count - 1;
      float[] column0 = block[j];
      float[] column1 = block[j + second];
      float[] column2 = block[j + third];
      float[] column3 = block[j + fourth];
      for (int k = 0; k < column0.length; k++) {
        panel[k * PANEL + lane] = column0[k];
        panel[k * PANEL + lane + second] = column1[k];
        panel[k * PANEL + lane + third] = column2[k];
        panel[k * PANEL + lane + fourth] = column3[k];
      }
    }
  }

  @Override
  protected void product(float[][] a, float[][] start, float[][] c) {
    int whole = columns() / PANEL;
    // Blocks of equal depth, because a shallow last one would spend its time loading and storing C.
    int blocks = (rows() + DEPTH_BLOCK - 1) / DEPTH_BLOCK;
    int depth = (rows() + blocks - 1) / blocks;
    for (int first = 0; first < a.length; first += ROW_BLOCK) {
      int end = Math.min(a.length, first + ROW_BLOCK);
      for (int from = 0; from < rows(); from += depth) {
        int to = Math.min(rows(), from + depth);
        for (int group = 0; group < whole; group += GROUP) {
          int last = Math.min(whole, group + GROUP) - 1;
          tiles(a, first, end, group, last, from, to, from == 0 ? start : c, c, group * PANEL);
        }
      }
    }
    if (whole < panels.length) {
      // A masked store would run as scalar code, so the ragged panel goes through padded rows.
      var padded = new float[a.length][];
      Arrays.setAll(padded, i -> Arrays.copyOfRange(start[i], whole * PANEL, (whole + 1) * PANEL));
      tiles(a, 0, a.length, whole, whole, 0, rows(), padded, padded, 0);
      for (int i = 0; i < a.length; i++) {
        System.arraycopy(padded[i], 0, c[i], whole * PANEL, columns() % PANEL);
      }
    }
  }

  /**
   * {@code C = start + A B} for some rows and a group of panels, over {@code from <= k < to}. The
   * group's first column is {@code column} of C.
   */
  private void tiles(
      float[][] a,
      int firstRow,
      int endRow,
      int firstPanel,
      int lastPanel,
      int from,
      int to,
      float[][] start,
      float[][] c,
      int column) {
    for (int row = firstRow, height; row < endRow; row += height) {
      // The first tile waits for memory, which delivers two panels at once sooner than in turn.
      // Later ones wait for the cache, from which a tall tile reads half as much.
      height = MANY_REGISTERS && row > firstRow && endRow - row >= 8 ? 8 : 4;
      for (int p = firstPanel; p <= lastPanel; p++) {
        int at = column + (p - firstPanel) * PANEL;
        if (height == 8) {
          eightRows(a, row, panels[p], from, to, start, c, at);
        } else {
          int gap = MANY_REGISTERS && p < lastPanel ? 1 : 0;
          fourRows(a, row, panels[p], panels[p + gap], from, to, start, c, at, at + gap * PANEL);
          p += gap;
        }
      }
    }
  }

  /**
   * A tile of one panel, and of a second if there are registers enough. A tile that overhangs the
   * last row or panel repeats it, and so stores the same values twice.
   */
  private static void fourRows(
      float[][] a,
      int row,
      float[] panel,
      float[] secondPanel,
      int from,
      int to,
      float[][] start,
      float[][] c,
      int column,
      int secondColumn) {
    int last = a.length - 1;
    int row1 = Math.min(row + 1, last);
    int row2 = Math.min(row + 2, last);
    int row3 = Math.min(row + 3, last);
    float[] a0 = a[row];
    float[] a1 = a[row1];
    float[] a2 = a[row2];
    float[] a3 = a[row3];
    // The digits are the row and the vector.
    var sum00 = FloatVector.fromArray(SPECIES, start[row], column);
    var sum10 = FloatVector.fromArray(SPECIES, start[row1], column);
    var sum20 = FloatVector.fromArray(SPECIES, start[row2], column);
    var sum30 = FloatVector.fromArray(SPECIES, start[row3], column);
    var sum01 = FloatVector.fromArray(SPECIES, start[row], column + LANES);
    var sum11 = FloatVector.fromArray(SPECIES, start[row1], column + LANES);
    var sum21 = FloatVector.fromArray(SPECIES, start[row2], column + LANES);
    var sum31 = FloatVector.fromArray(SPECIES, start[row3], column + LANES);
    var sum02 = FloatVector.fromArray(SPECIES, start[row], secondColumn);
    var sum12 = FloatVector.fromArray(SPECIES, start[row1], secondColumn);
    var sum22 = FloatVector.fromArray(SPECIES, start[row2], secondColumn);
    var sum32 = FloatVector.fromArray(SPECIES, start[row3], secondColumn);
    var sum03 = FloatVector.fromArray(SPECIES, start[row], secondColumn + LANES);
    var sum13 = FloatVector.fromArray(SPECIES, start[row1], secondColumn + LANES);
    var sum23 = FloatVector.fromArray(SPECIES, start[row2], secondColumn + LANES);
    var sum33 = FloatVector.fromArray(SPECIES, start[row3], secondColumn + LANES);
    for (int k = from; k < to; k++) {
      var x0 = FloatVector.broadcast(SPECIES, a0[k]);
      var x1 = FloatVector.broadcast(SPECIES, a1[k]);
      var x2 = FloatVector.broadcast(SPECIES, a2[k]);
      var x3 = FloatVector.broadcast(SPECIES, a3[k]);
      var b = FloatVector.fromArray(SPECIES, panel, k * PANEL);
      sum00 = x0.fma(b, sum00);
      sum10 = x1.fma(b, sum10);
      sum20 = x2.fma(b, sum20);
      sum30 = x3.fma(b, sum30);
      b = FloatVector.fromArray(SPECIES, panel, k * PANEL + LANES);
      sum01 = x0.fma(b, sum01);
      sum11 = x1.fma(b, sum11);
      sum21 = x2.fma(b, sum21);
      sum31 = x3.fma(b, sum31);
      if (MANY_REGISTERS) {
        b = FloatVector.fromArray(SPECIES, secondPanel, k * PANEL);
        sum02 = x0.fma(b, sum02);
        sum12 = x1.fma(b, sum12);
        sum22 = x2.fma(b, sum22);
        sum32 = x3.fma(b, sum32);
        b = FloatVector.fromArray(SPECIES, secondPanel, k * PANEL + LANES);
        sum03 = x0.fma(b, sum03);
        sum13 = x1.fma(b, sum13);
        sum23 = x2.fma(b, sum23);
        sum33 = x3.fma(b, sum33);
      }
    }
    sum00.intoArray(c[row], column);
    sum10.intoArray(c[row1], column);
    sum20.intoArray(c[row2], column);
    sum30.intoArray(c[row3], column);
    sum01.intoArray(c[row], column + LANES);
    sum11.intoArray(c[row1], column + LANES);
    sum21.intoArray(c[row2], column + LANES);
    sum31.intoArray(c[row3], column + LANES);
    if (MANY_REGISTERS) {
      sum02.intoArray(c[row], secondColumn);
      sum12.intoArray(c[row1], secondColumn);
      sum22.intoArray(c[row2], secondColumn);
      sum32.intoArray(c[row3], secondColumn);
      sum03.intoArray(c[row], secondColumn + LANES);
      sum13.intoArray(c[row1], secondColumn + LANES);
      sum23.intoArray(c[row2], secondColumn + LANES);
      sum33.intoArray(c[row3], secondColumn + LANES);
    }
  }

  private static void eightRows(
      float[][] a,
      int row,
      float[] panel,
      int from,
      int to,
      float[][] start,
      float[][] c,
      int column) {
    float[] a0 = a[row];
    float[] a1 = a[row + 1];
    float[] a2 = a[row + 2];
    float[] a3 = a[row + 3];
    float[] a4 = a[row + 4];
    float[] a5 = a[row + 5];
    float[] a6 = a[row + 6];
    float[] a7 = a[row + 7];
    var left0 = FloatVector.fromArray(SPECIES, start[row], column);
    var right0 = FloatVector.fromArray(SPECIES, start[row], column + LANES);
    var left1 = FloatVector.fromArray(SPECIES, start[row + 1], column);
    var right1 = FloatVector.fromArray(SPECIES, start[row + 1], column + LANES);
    var left2 = FloatVector.fromArray(SPECIES, start[row + 2], column);
    var right2 = FloatVector.fromArray(SPECIES, start[row + 2], column + LANES);
    var left3 = FloatVector.fromArray(SPECIES, start[row + 3], column);
    var right3 = FloatVector.fromArray(SPECIES, start[row + 3], column + LANES);
    var left4 = FloatVector.fromArray(SPECIES, start[row + 4], column);
    var right4 = FloatVector.fromArray(SPECIES, start[row + 4], column + LANES);
    var left5 = FloatVector.fromArray(SPECIES, start[row + 5], column);
    var right5 = FloatVector.fromArray(SPECIES, start[row + 5], column + LANES);
    var left6 = FloatVector.fromArray(SPECIES, start[row + 6], column);
    var right6 = FloatVector.fromArray(SPECIES, start[row + 6], column + LANES);
    var left7 = FloatVector.fromArray(SPECIES, start[row + 7], column);
    var right7 = FloatVector.fromArray(SPECIES, start[row + 7], column + LANES);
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
      x = FloatVector.broadcast(SPECIES, a4[k]);
      left4 = x.fma(left, left4);
      right4 = x.fma(right, right4);
      x = FloatVector.broadcast(SPECIES, a5[k]);
      left5 = x.fma(left, left5);
      right5 = x.fma(right, right5);
      x = FloatVector.broadcast(SPECIES, a6[k]);
      left6 = x.fma(left, left6);
      right6 = x.fma(right, right6);
      x = FloatVector.broadcast(SPECIES, a7[k]);
      left7 = x.fma(left, left7);
      right7 = x.fma(right, right7);
    }
    left0.intoArray(c[row], column);
    right0.intoArray(c[row], column + LANES);
    left1.intoArray(c[row + 1], column);
    right1.intoArray(c[row + 1], column + LANES);
    left2.intoArray(c[row + 2], column);
    right2.intoArray(c[row + 2], column + LANES);
    left3.intoArray(c[row + 3], column);
    right3.intoArray(c[row + 3], column + LANES);
    left4.intoArray(c[row + 4], column);
    right4.intoArray(c[row + 4], column + LANES);
    left5.intoArray(c[row + 5], column);
    right5.intoArray(c[row + 5], column + LANES);
    left6.intoArray(c[row + 6], column);
    right6.intoArray(c[row + 6], column + LANES);
    left7.intoArray(c[row + 7], column);
    right7.intoArray(c[row + 7], column + LANES);
  }
}
