package org.taiyaku.rerank;

/**
 * How well each word of a pair is answered on the other side, wherever its answer stands. Unlike a
 * classifier's score, this evidence adds up over words, and taking words from one side never lowers
 * the evidence against those of the other.
 */
public record WordMatches(Side source, Side target) {
  /**
   * The evidence against one side's words, each as log P(other side | the word has no counterpart)
   * − log P(other side | it has one). The arrays are shared, not copied.
   *
   * @param unmatched for each word, supposing that the rest of its side has counterparts
   * @param unrelated for each word, supposing that none of the rest has
   * @param content for each word, whether it usually has a counterpart
   * @param known the share of the words, code and punctuation aside, that the corpus holds
   */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  public record Side(double[] unmatched, double[] unrelated, boolean[] content, double known) {}
}
