package org.taiyaku.smt.search.climb;

import java.util.Locale;

/** The seven operators of Watanabe and Sumita (2003), and one that uses the memory's phrases. */
public enum Operator {
  /** Gives one or two source words another translation, or NULL. */
  TRANSLATE_WORDS,
  /** Translates a word, perhaps as before, and puts a run of zero-fertility words beside it. */
  TRANSLATE_AND_INSERT_WORDS,
  /** Links a source word to another or a new target position, and translates that position. */
  TRANSLATE_AND_ALIGN_WORDS,
  /** Moves a link or swaps two. The target words stay. */
  MOVE_ALIGNMENTS,
  /** Exchanges two target spans, links and all. */
  SWAP_SEGMENTS,
  /** Deletes a run of zero-fertility words. */
  REMOVE_WORDS,
  /** Merges two cepts and drops one of their words. */
  JOIN_WORDS,
  /** Gives a span of the source a translation that it has in the memory. */
  TRANSLATE_PHRASE;

  /** The name as prose writes it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
