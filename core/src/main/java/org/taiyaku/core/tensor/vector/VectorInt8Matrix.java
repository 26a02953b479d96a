package org.taiyaku.core.tensor.vector;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.taiyaku.core.tensor.vector.VectorMatrix.MANY_REGISTERS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.taiyaku.core.tensor.Int8Matrix;
import org.taiyaku.core.tensor.Kernels;

/**
 * {@link VectorMatrix}'s register tiles over bytes, which become floats only in the registers. One
 * vector of ints holds four vectors of q, a byte of each in every lane, so that widening moves
 * nothing between lanes and is the same at every vector width.
 */
final class VectorInt8Matrix extends Int8Matrix {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Integer.BYTES * LANES;
  private static final int TILE_ROWS = 4;
  private static final int TILE_COLUMNS = MANY_REGISTERS ? PANEL : PANEL / 2;
  private static final int ROW_BLOCK = 64;
  private static final int TOP_BYTE = 24;

  // [panel][k * LANES + lane], with the panel's first vector in the top bytes.
  private final int[][] panels;

  VectorInt8Matrix(Kernels kernels, int rows, int columns) {
    super(kernels, rows, columns);
    panels = new int[(columns + PANEL - 1) / PANEL][rows * LANES];
  }

  /** How far to the left column j's byte must go to reach the top. */
  private static int shiftOf(int j) {
    return j % PANEL / LANES * Byte.SIZE;
  }

  @Override
  protected int steps(int k, int j) {
    return panels[j / PANEL][k * LANES + j % LANES] << shiftOf(j) >> TOP_BYTE;
  }

  @Override
  protected void setSteps(int j, float[] steps) {
    int[] panel = panels[j / PANEL];
    int lane = j % LANES;
    int shift = TOP_BYTE - shiftOf(j);
    int others = ~(0xff << shift);
    for (int k = 0; k < steps.length; k++) {
      int at = k * LANES + lane;
      panel[at] = (panel[at] & others) | (((int) steps[k] & 0xff) << shift);
    }
  }

  @Override
  protected void product(float[][] a, float[][] start, float[][] c) {
    var sums = new float[TILE_ROWS * PANEL];
    for (int first = 0; first < a.length; first += ROW_BLOCK) {
      int end = Math.min(a.length, first + ROW_BLOCK);
      for (int column = 0; column < columns(); column += TILE_COLUMNS) {
        for (int row = first; row < end; row += TILE_ROWS) {
          tile(a, row, panels[column / PANEL], shiftOf(column), sums);
          for (int i = row; i < Math.min(end, row + TILE_ROWS); i++) {
            finish(sums, (i - row) * PANEL, start[i], c[i], column);
          }
        }
      }
    }
  }

  /** {@code c = start + scale × sum}, for one row of a tile. */
  private void finish(float[] sums, int from, float[] start, float[] c, int column) {
    int end = Math.min(c.length, column + TILE_COLUMNS);
    int j = column;
    for (; j + LANES <= end; j += LANES) {
      FloatVector.fromArray(SPECIES, sums, from + j - column)
          .fma(FloatVector.fromArray(SPECIES, scales, j), FloatVector.fromArray(SPECIES, start, j))
          .intoArray(c, j);
    }
    for (; j < end; j++) {
      c[j] = Math.fma(sums[from + j - column], scales[j], start[j]);
    }
  }

  /**
   * {@code sums = A q} for four rows, and a panel or the half of it that {@code halfShift} brings
   * to the top. A tile that overhangs the last row repeats that row.
   */
  private static void tile(float[][] a, int row, int[] panel, int halfShift, float[] sums) {
    int shift = MANY_REGISTERS ? 0 : halfShift;
    float[] a0 = a[row];
    float[] a1 = a[Math.min(row + 1, a.length - 1)];
    float[] a2 = a[Math.min(row + 2, a.length - 1)];
    float[] a3 = a[Math.min(row + 3, a.length - 1)];
    // The digits are the row and the vector. Sums that all began as one zero vector would be
    // spilled.
    Arrays.fill(sums, 0);
    var sum00 = FloatVector.fromArray(SPECIES, sums, 0);
    var sum10 = FloatVector.fromArray(SPECIES, sums, PANEL);
    var sum20 = FloatVector.fromArray(SPECIES, sums, 2 * PANEL);
    var sum30 = FloatVector.fromArray(SPECIES, sums, 3 * PANEL);
    var sum01 = FloatVector.fromArray(SPECIES, sums, LANES);
    var sum11 = FloatVector.fromArray(SPECIES, sums, PANEL + LANES);
    var sum21 = FloatVector.fromArray(SPECIES, sums, 2 * PANEL + LANES);
    var sum31 = FloatVector.fromArray(SPECIES, sums, 3 * PANEL + LANES);
    var sum02 = FloatVector.fromArray(SPECIES, sums, 2 * LANES);
    var sum12 = FloatVector.fromArray(SPECIES, sums, PANEL + 2 * LANES);
    var sum22 = FloatVector.fromArray(SPECIES, sums, 2 * PANEL + 2 * LANES);
    var sum32 = FloatVector.fromArray(SPECIES, sums, 3 * PANEL + 2 * LANES);
    var sum03 = FloatVector.fromArray(SPECIES, sums, 3 * LANES);
    var sum13 = FloatVector.fromArray(SPECIES, sums, PANEL + 3 * LANES);
    var sum23 = FloatVector.fromArray(SPECIES, sums, 2 * PANEL + 3 * LANES);
    var sum33 = FloatVector.fromArray(SPECIES, sums, 3 * PANEL + 3 * LANES);
    // The step is 1. If JDK 25 could see that, it would unroll the loop past 16 registers.
    int step = MANY_REGISTERS ? 1 : Math.min(1, a0.length);
    for (int k = 0; k < a0.length; k += step) {
      var bytes = IntVector.fromArray(INTS, panel, k * LANES).lanewise(LSHL, shift);
      var q0 = (FloatVector) bytes.lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
      var q1 = (FloatVector) bytes.lanewise(LSHL, 8).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
      var x0 = FloatVector.broadcast(SPECIES, a0[k]);
      sum00 = x0.fma(q0, sum00);
      sum01 = x0.fma(q1, sum01);
      var x1 = FloatVector.broadcast(SPECIES, a1[k]);
      sum10 = x1.fma(q0, sum10);
      sum11 = x1.fma(q1, sum11);
      var x2 = FloatVector.broadcast(SPECIES, a2[k]);
      sum20 = x2.fma(q0, sum20);
      sum21 = x2.fma(q1, sum21);
      var x3 = FloatVector.broadcast(SPECIES, a3[k]);
      sum30 = x3.fma(q0, sum30);
      sum31 = x3.fma(q1, sum31);
      if (MANY_REGISTERS) {
        var q2 = (FloatVector) bytes.lanewise(LSHL, 16).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
        var q3 = (FloatVector) bytes.lanewise(LSHL, 24).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
        sum02 = x0.fma(q2, sum02);
        sum03 = x0.fma(q3, sum03);
        sum12 = x1.fma(q2, sum12);
        sum13 = x1.fma(q3, sum13);
        sum22 = x2.fma(q2, sum22);
        sum23 = x2.fma(q3, sum23);
        sum32 = x3.fma(q2, sum32);
        sum33 = x3.fma(q3, sum33);
      }
    }
    sum00.intoArray(sums, 0);
    sum10.intoArray(sums, PANEL);
    sum20.intoArray(sums, 2 * PANEL);
    sum30.intoArray(sums, 3 * PANEL);
    sum01.intoArray(sums, LANES);
    sum11.intoArray(sums, PANEL + LANES);
    sum21.intoArray(sums, 2 * PANEL + LANES);
    sum31.intoArray(sums, 3 * PANEL + LANES);
    if (MANY_REGISTERS) {
      sum02.intoArray(sums, 2 * LANES);
      sum12.intoArray(sums, PANEL + 2 * LANES);
      sum22.intoArray(sums, 2 * PANEL + 2 * LANES);
      sum32.intoArray(sums, 3 * PANEL + 2 * LANES);
      sum03.intoArray(sums, 3 * LANES);
      sum13.intoArray(sums, PANEL + 3 * LANES);
      sum23.intoArray(sums, 2 * PANEL + 3 * LANES);
      sum33.intoArray(sums, 3 * PANEL + 3 * LANES);
    }
  }
}
