package org.taiyaku.core.tensor;

/** How a matrix of weights holds its numbers. */
public enum Precision {
  /** Floats, exactly as they were given. */
  FLOAT32,
  /**
   * One byte for each weight and one float for each column, in a quarter of the memory. A weight
   * moves by at most 1/254 of the largest in its column.
   */
  INT8
}
