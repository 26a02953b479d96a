package org.taiyaku.smt.align.agreement;

/** A pair's lexical probabilities in both directions, with words counted from 0. */
public final class Matrices {
  /** t(target i | source j), at {@code j * targets + i}. */
  public final float[] forward;

  /** t(source j | target i), at the same place. */
  public final float[] reverse;

  /** t(source j | NULL). */
  public final float[] sourceNull;

  /** t(target i | NULL). */
  public final float[] targetNull;

  /** Zeros, for the caller to replace with positive numbers. */
  public Matrices(int sources, int targets) {
    forward = new float[sources * targets];
    reverse = new float[sources * targets];
    sourceNull = new float[sources];
    targetNull = new float[targets];
  }
}
