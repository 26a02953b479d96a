package org.taiyaku.core;

import java.util.List;

/**
 * A word aligner, as the omission detector sees it. Sentences are lists of case-folded words, and
 * are never empty. The same pair must always get the same answer, on any thread.
 */
public interface LexicalScorer {
  /** The posterior probability of each link, under the aligner's own lexicon. */
  Grids posteriors(List<String> source, List<String> target);

  /**
   * The posteriors under other lexical probabilities, all positive. The aligner adds only what it
   * knows of word order, so a caller can judge a pair by a lexicon that has not seen it.
   */
  Grids posteriors(List<String> source, List<String> target, Grids lexicon);

  /**
   * A number for each possible link, in each direction. A row is a word that is produced, and its
   * columns are what may produce it: first NULL, then the other sentence's words. The arrays are
   * shared, not copied.
   *
   * @param forward indexed {@code [target word][1 + source word]}
   * @param reverse indexed {@code [source word][1 + target word]}
   */
  @SuppressWarnings("ArrayRecordComponent") // Scratch memory of one call, only ever taken apart.
  record Grids(float[][] forward, float[][] reverse) {}
}
