package org.taiyaku.smt.align;

/**
 * A word as the aligners see it.
 *
 * @param id its id, or -1 if it is unknown
 * @param prefix its prefix's id, or -1
 * @param spelling a hash that words of either language share if they are spelled alike
 * @param prefixSpelling the same for the prefix
 * @param unigram P(word)
 * @param share P(word | prefix)
 */
public record Word(
    int id, int prefix, long spelling, long prefixSpelling, float unigram, float share) {
  public static int[] ids(Word[] sentence) {
    var ids = new int[sentence.length];
    for (int k = 0; k < ids.length; k++) {
      ids[k] = sentence[k].id;
    }
    return ids;
  }
}
