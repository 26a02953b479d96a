package org.taiyaku.smt.align;

/** One direction's alignment of a pair, and its posteriors. */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
public record OneWayLinks(int[] alignment, float[][] posteriors) {
  /** Links each word on its own to its likeliest position. */
  public static OneWayLinks mostLikely(float[][] posteriors) {
    var a = new int[posteriors.length];
    for (int j = 0; j < a.length; j++) {
      for (int i = 1; i < posteriors[j].length; i++) {
        if (posteriors[j][i] > posteriors[j][a[j]]) {
          a[j] = i;
        }
      }
    }
    return new OneWayLinks(a, posteriors);
  }
}
