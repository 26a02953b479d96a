package org.taiyaku.nmt.train;

/** A training pair as pieces, each side ending in the end marker. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record PiecePair(int[] source, int[] target) {
  /** The same pair for the model of the other direction. */
  public PiecePair reversed() {
    return new PiecePair(target, source);
  }
}
