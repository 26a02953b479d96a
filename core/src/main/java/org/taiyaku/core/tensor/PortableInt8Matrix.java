package org.taiyaku.core.tensor;

import java.util.Arrays;

/**
 * {@link PortableMatrix}'s row updates, in integers, because JDK 17 vectorises no loop that turns
 * bytes into floats. An int holds four rows of one column of q. A is rounded to integers too, as
 * finely as lets no sum overflow, which at the sizes of a network is far finer than q.
 */
final class PortableInt8Matrix extends Int8Matrix {
  private static final int MAX_STRIP = 1024;
  private static final int DEPTH = Integer.BYTES;
  private static final int ROW_BLOCK = 32;
  private static final int DEPTH_BLOCK = 32;
  // A byte holds q + OFFSET, and so has no sign.
  private static final int OFFSET = 128;

  private final int width;
  // [strip][k / DEPTH][column in strip], with the first k in the lowest byte.
  private final int[][][] strips;

  PortableInt8Matrix(Kernels kernels, int rows, int columns) {
    super(kernels, rows, columns);
    strips = new int[(columns + MAX_STRIP - 1) / MAX_STRIP][][];
    width = (columns + strips.length - 1) / strips.length;
    Arrays.setAll(
        strips, s -> new int[(rows + DEPTH - 1) / DEPTH][Math.min(width, columns - s * width)]);
  }

  @Override
  protected int steps(int k, int j) {
    return (strips[j / width][k / DEPTH][j % width] >>> (k % DEPTH * Byte.SIZE) & 0xff) - OFFSET;
  }

  @Override
  protected void setSteps(int j, float[] steps) {
    int[][] strip = strips[j / width];
    int place = j % width;
    for (int group = 0; group < strip.length; group++) {
      int bytes = 0;
      for (int k = Math.min(steps.length, (group + 1) * DEPTH) - 1; k >= group * DEPTH; k--) {
        bytes = (bytes << Byte.SIZE) | ((int) steps[k] + OFFSET);
      }
      strip[group][place] = bytes;
    }
  }

  @Override
  protected void product(float[][] a, float[][] start, float[][] c) {
    int block = Math.min(ROW_BLOCK, a.length);
    var rounded = new int[block][strips[0].length * DEPTH];
    var units = new float[block];
    var sums = new int[block][width];
    for (int first = 0; first < a.length; first += block) {
      int count = Math.min(block, a.length - first);
      for (int i = 0; i < count; i++) {
        units[i] = round(a[first + i], rounded[i]);
      }
      for (int s = 0; s < strips.length; s++) {
        multiply(rounded, count, strips[s], sums);
        for (int i = 0; i < count; i++) {
          finish(sums[i], units[i], start[first + i], c[first + i], s * width);
        }
      }
    }
  }

  /** Writes x in whole units, and returns the unit. */
  private static float round(float[] x, int[] out) {
    float total = 0;
    for (float value : x) {
      total += Math.abs(value);
    }
    // Rounding at most doubles a term, so Σ |out_k| MAX_STEPS stays under 2³¹.
    float unit = Math.max(Float.MIN_NORMAL, total * 0x1p-23f);
    for (int k = 0; k < x.length; k++) {
      out[k] = (int) Math.rint(x[k] / unit);
    }
    return unit;
  }

  private static void multiply(int[][] a, int count, int[][] b, int[][] sums) {
    for (int i = 0; i < count; i++) {
      int total = 0;
      for (int value : a[i]) {
        total += value;
      }
      Arrays.fill(sums[i], -OFFSET * total);
    }
    for (int from = 0; from < b.length; from += DEPTH_BLOCK) {
      for (int i = 0; i < count; i++) {
        for (int group = from; group < Math.min(b.length, from + DEPTH_BLOCK); group++) {
          addFourRows(a[i], group * DEPTH, b[group], sums[i]);
        }
      }
    }
  }

  /**
   * No byte is masked out, since JDK 17 and 25 vectorise different ways of doing so. A shifted int
   * is its byte plus 256 times the next shifted int, and the next factor takes that excess back.
   * What overflows on the way cancels.
   */
  private static void addFourRows(int[] a, int k, int[] b, int[] c) {
    int a0 = a[k];
    int a1 = a[k + 1] - 256 * a[k];
    int a2 = a[k + 2] - 256 * a[k + 1];
    int a3 = a[k + 3] - 256 * a[k + 2];
    for (int j = 0; j < b.length; j++) {
      c[j] += a0 * b[j] + a1 * (b[j] >>> 8) + a2 * (b[j] >>> 16) + a3 * (b[j] >>> 24);
    }
  }

  private void finish(int[] sums, float unit, float[] start, float[] c, int first) {
    for (int j = first; j < Math.min(c.length, first + width); j++) {
      c[j] = start[j] + scales[j] * unit * sums[j - first];
    }
  }
}
