package org.taiyaku.core;

/**
 * What a {@link CompletenessScorer} makes of a pair. Scores are probabilities, for text in which
 * about one segment in twenty has the fault, so a segment is flagged from one half.
 *
 * @param omission of the source and its words: that the translation lacks them
 * @param addition of the translation and its words: that the source lacks them
 * @param judged whether the scorer knows enough of this text to vouch for it. If not, its scores
 *     give way to those of a scorer that does.
 */
public record Completeness(Side omission, Side addition, boolean judged) {
  /**
   * The scores of one side. The arrays are shared, not copied.
   *
   * @param score that some of it has no counterpart
   * @param words for each word, that it has none
   * @param content for each word, whether it may be reported; a comma or an article may not
   */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  public record Side(double score, double[] words, boolean[] content) {
    /** A side with so many words, against which there is no evidence. */
    public static Side clear(int words) {
      return new Side(0, new double[words], new boolean[words]);
    }
  }
}
