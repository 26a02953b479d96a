package org.taiyaku.smt.search.hiero;

import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.phrase.Phrase;

/**
 * A stretch of a translation, scored as if nothing came before it, and what its neighbours need to
 * know of it. {@link FragmentScorer} fills it in.
 */
final class Fragment {
  /** The source words that it accounts for. */
  long covered;

  /** The words that the n-grams see. */
  int[] words = {};

  /** The first of them, whose scores depend on what comes before. None at a sentence's start. */
  TargetWord[] opening = {};

  /** The states that the words leave. */
  long ngrams;

  int classes;

  /** The first and last phrases that have links. There is no first at a sentence's start. */
  @Nullable Phrase first;

  @Nullable Phrase last;

  /** The obligations that the words meet. */
  long met;

  /** The score, but for obligations that other words may yet meet. */
  double score;

  /** What the score has lost for repeated n-grams and for words that must not be said. */
  double deductions;

  /** What the first word's n-grams score with nothing before them. */
  double firstAlone;

  /** A guess at what they will gain from the words before. */
  double hope;

  /** The word so many before the last, or −1 if there is none. */
  int wordFromEnd(int back) {
    return back >= 0 && back < words.length ? words[words.length - 1 - back] : -1;
  }
}
