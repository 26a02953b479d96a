package org.taiyaku.nmt.network;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sentences laid end to end with no padding. A matrix over them has a row for each piece, sentence
 * by sentence, and a recurrent step picks its rows out of that.
 */
public final class Sequences {
  private final int[] pieces;
  private final int[] starts;
  private final int[] sentenceOf;
  private final int longest;

  /** Lays out sentences, none of them empty. */
  public Sequences(List<int[]> sentences) {
    pieces = sentences.stream().flatMapToInt(Arrays::stream).toArray();
    longest = sentences.stream().mapToInt(sentence -> sentence.length).max().orElse(0);
    starts = new int[sentences.size() + 1];
    sentenceOf = new int[pieces.length];
    for (int s = 0; s < sentences.size(); s++) {
      starts[s + 1] = starts[s] + sentences.get(s).length;
      Arrays.fill(sentenceOf, starts[s], starts[s + 1], s);
    }
  }

  /** The number of sentences. */
  public int count() {
    return starts.length - 1;
  }

  /** The length of the longest sentence. */
  public int longest() {
    return longest;
  }

  /** The piece in each row. */
  public int[] pieces() {
    return pieces;
  }

  /** The piece before each row's, with {@code first} before each sentence. */
  public int[] previousPieces(int first) {
    return IntStream.range(0, pieces.length)
        .map(row -> isFirst(row) ? first : pieces[row - 1])
        .toArray();
  }

  /** Whether a row starts its sentence. */
  public boolean isFirst(int row) {
    return row == starts[sentenceOf[row]];
  }

  /** The sentence that a row belongs to. */
  public int sentenceOf(int row) {
    return sentenceOf[row];
  }

  /** The rows that are {@code step} pieces from the start, or from the end if reversed. */
  public int[] rowsAt(int step, boolean reversed) {
    return IntStream.range(0, count())
        .filter(s -> step < starts[s + 1] - starts[s])
        .map(s -> reversed ? starts[s + 1] - 1 - step : starts[s] + step)
        .toArray();
  }

  /** A matrix cut into its sentences. The rows are shared. */
  public float[][][] split(float[][] matrix) {
    return IntStream.range(0, count())
        .mapToObj(s -> Arrays.copyOfRange(matrix, starts[s], starts[s + 1]))
        .toArray(float[][][]::new);
  }

  /** For each row, the row of the step before, or its sentence's row of {@code initial}. Shared. */
  public float[][] previous(float[][] matrix, float[][] initial, boolean reversed) {
    var shifted = new float[matrix.length][];
    for (int row = 0; row < matrix.length; row++) {
      int s = sentenceOf[row];
      int before = reversed ? row + 1 : row - 1;
      shifted[row] = before < starts[s] || before == starts[s + 1] ? initial[s] : matrix[before];
    }
    return shifted;
  }
}
