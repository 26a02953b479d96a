package org.taiyaku.smt.align;

/**
 * Parallel sentences as word ids. No sentence is empty, and the arrays are shared, not copied.
 *
 * @param fWords the number of ids on the f side, NULL included
 * @param eWords the same for the e side
 */
@SuppressWarnings("ArrayRecordComponent") // A corpus is never compared or copied.
public record Bitext(int[][] f, int[][] e, int fWords, int eWords) {
  /** The number of pairs. */
  public int size() {
    return f.length;
  }

  /** The same corpus with f producing e. */
  public Bitext reversed() {
    return new Bitext(e, f, eWords, fWords);
  }

  /** How often each id occurs. */
  public static int[] frequencies(int[][] sentences, int words) {
    var frequencies = new int[words];
    for (int[] sentence : sentences) {
      for (int word : sentence) {
        frequencies[word]++;
      }
    }
    return frequencies;
  }
}
