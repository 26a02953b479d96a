package org.taiyaku.smt.align;

/** A pair's lexical probabilities in both directions, with words counted from 0. */
public final class Matrices {
  /** t(target j | source i), at {@code i * targets + j}. */
  public final float[] forward;

  /** t(source i | target j), at the same place. */
  public final float[] reverse;

  /** t(source i | NULL). */
  public final float[] sourceNull;

  /** t(target j | NULL). */
  public final float[] targetNull;

  /** Zeros, for the caller to replace with positive numbers. */
  public Matrices(int sources, int targets) {
    forward = new float[sources * targets];
    reverse = new float[sources * targets];
    sourceNull = new float[sources];
    targetNull = new float[targets];
  }
}
