package org.taiyaku.core.tensor.support;

/** Refuses arrays of the wrong shape, from which a kernel would compute plausible nonsense. */
public final class Shapes {
  private Shapes() {}

  /** Requires {@code length} elements. */
  public static void vector(String name, float[] x, int length) {
    if (x.length != length) {
      throw new IllegalArgumentException(name + " has " + x.length + " elements, not " + length);
    }
  }

  /** Requires {@code rows} rows, each of {@code columns} elements. */
  public static void matrix(String name, float[][] x, int rows, int columns) {
    if (x.length != rows) {
      throw new IllegalArgumentException(name + " has " + x.length + " rows, not " + rows);
    }
    for (float[] row : x) {
      if (row.length != columns) {
        throw new IllegalArgumentException(
            name + " has " + row.length + " columns, not " + columns);
      }
    }
  }

  /** The length of each of so many equal parts of x. */
  public static int partLength(float[] x, int parts) {
    if (parts < 1 || x.length % parts != 0) {
      throw new IllegalArgumentException(x.length + " elements do not make " + parts + " parts");
    }
    return x.length / parts;
  }

  /** The length of the first row, or 0 if there is none. */
  public static int columns(float[][] x) {
    return x.length == 0 ? 0 : x[0].length;
  }
}
