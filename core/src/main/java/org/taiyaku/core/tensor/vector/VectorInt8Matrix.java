package org.taiyaku.core.tensor.vector;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.taiyaku.core.tensor.vector.VectorMatrix.MANY_REGISTERS;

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
    var sums = new float[TILE_ROWS * TILE_COLUMNS];
    for (int first = 0; first < a.length; first += ROW_BLOCK) {
      int end = Math.min(a.length, first + ROW_BLOCK);
      for (int column = 0; column < columns(); column += TILE_COLUMNS) {
        for (int row = first; row < end; row += TILE_ROWS) {
          tile(a, row, panels[column / PANEL], shiftOf(column), sums);
          for (int i = row; i < Math.min(end, row + TILE_ROWS); i++) {
            finish(sums, (i - row) * TILE_COLUMNS, start[i], c[i], column);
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
    // The digits are the row and the vector.
    var zero = FloatVector.zero(SPECIES);
    var sum00 = zero;
    var sum10 = zero;
    var sum20 = zero;
    var sum30 = zero;
    var sum01 = zero;
    var sum11 = zero;
    var sum21 = zero;
    var sum31 = zero;
    var sum02 = zero;
    var sum12 = zero;
    var sum22 = zero;
    var sum32 = zero;
    var sum03 = zero;
    var sum13 = zero;
    var sum23 = zero;
    var sum33 = zero;
    for (int k = 0; k < a0.length; k++) {
      var bytes = IntVector.fromArray(INTS, panel, k * LANES).lanewise(LSHL, shift);
      var x0 = FloatVector.broadcast(SPECIES, a0[k]);
      var x1 = FloatVector.broadcast(SPECIES, a1[k]);
      var x2 = FloatVector.broadcast(SPECIES, a2[k]);
      var x3 = FloatVector.broadcast(SPECIES, a3[k]);
      var q = (FloatVector) bytes.lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
      sum00 = x0.fma(q, sum00);
      sum10 = x1.fma(q, sum10);
      sum20 = x2.fma(q, sum20);
      sum30 = x3.fma(q, sum30);
      q = (FloatVector) bytes.lanewise(LSHL, 8).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
      sum01 = x0.fma(q, sum01);
      sum11 = x1.fma(q, sum11);
      sum21 = x2.fma(q, sum21);
      sum31 = x3.fma(q, sum31);
      if (MANY_REGISTERS) {
        q = (FloatVector) bytes.lanewise(LSHL, 16).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
        sum02 = x0.fma(q, sum02);
        sum12 = x1.fma(q, sum12);
        sum22 = x2.fma(q, sum22);
        sum32 = x3.fma(q, sum32);
        q = (FloatVector) bytes.lanewise(LSHL, 24).lanewise(ASHR, TOP_BYTE).convert(I2F, 0);
        sum03 = x0.fma(q, sum03);
        sum13 = x1.fma(q, sum13);
        sum23 = x2.fma(q, sum23);
        sum33 = x3.fma(q, sum33);
      }
    }
    sum00.intoArray(sums, 0);
    sum10.intoArray(sums, TILE_COLUMNS);
    sum20.intoArray(sums, 2 * TILE_COLUMNS);
    sum30.intoArray(sums, 3 * TILE_COLUMNS);
    sum01.intoArray(sums, LANES);
    sum11.intoArray(sums, TILE_COLUMNS + LANES);
    sum21.intoArray(sums, 2 * TILE_COLUMNS + LANES);
    sum31.intoArray(sums, 3 * TILE_COLUMNS + LANES);
    if (MANY_REGISTERS) {
      sum02.intoArray(sums, 2 * LANES);
      sum12.intoArray(sums, TILE_COLUMNS + 2 * LANES);
      sum22.intoArray(sums, 2 * TILE_COLUMNS + 2 * LANES);
      sum32.intoArray(sums, 3 * TILE_COLUMNS + 2 * LANES);
      sum03.intoArray(sums, 3 * LANES);
      sum13.intoArray(sums, TILE_COLUMNS + 3 * LANES);
      sum23.intoArray(sums, 2 * TILE_COLUMNS + 3 * LANES);
      sum33.intoArray(sums, 3 * TILE_COLUMNS + 3 * LANES);
    }
  }
}
