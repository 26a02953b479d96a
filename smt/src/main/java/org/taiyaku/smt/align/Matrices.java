package org.taiyaku.smt.align;

/** A pair's lexical probabilities in both directions. Column 0 of each matrix is NULL's. */
public final class Matrices {
  /** t(target j | source i) at [j][1 + i]. */
  public final float[][] forward;

  /** t(source i | target j) at [i][1 + j]. */
  public final float[][] reverse;

  /** Zeros, for a caller to replace with positive numbers. */
  public Matrices(int sources, int targets) {
    forward = rows(targets, sources + 1);
    reverse = rows(sources, targets + 1);
  }

  // Row by row, because the JIT leaves a two-dimensional new to the runtime.
  private static float[][] rows(int height, int width) {
    var rows = new float[height][];
    for (int row = 0; row < height; row++) {
      rows[row] = new float[width];
    }
    return rows;
  }
}
