package org.taiyaku.smt.search;

import java.util.List;

/**
 * One draft on the way to a translation, of the source words {@code from} up to {@code to}.
 *
 * @param depth how far it is below the root, where the steps make a tree
 */
public record SearchStep(
    String action, int from, int to, List<String> words, double score, int depth) {
  /** A step that is part of no other. */
  public SearchStep(String action, int from, int to, List<String> words, double score) {
    this(action, from, to, words, score, 0);
  }
}
