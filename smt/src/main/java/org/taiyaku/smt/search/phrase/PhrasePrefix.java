package org.taiyaku.smt.search.phrase;

import org.jspecify.annotations.Nullable;

/** The start of a translation in {@link PhraseStacks}, and a node of the graph that it leaves. */
final class PhrasePrefix {
  final @Nullable PhrasePrefix previous;

  /** The latest phrase, which may be a skip. */
  final Phrase phrase;

  /** The latest phrase that has words, or {@link Phrase#START}. */
  final Phrase last;

  final long covered;

  /** The words that the n-grams have seen, and the states that they left. */
  final int[] words;

  final long ngrams;
  final int classes;

  /**
   * The obligations that the words meet, and the cost in the score of those that they do not yet.
   */
  final long met;

  final double owed;

  final double score;

  /** The score plus the rest cost. */
  final double outlook;

  /** The next best prefix that ends in the same state. */
  @Nullable PhrasePrefix rival;

  /** The empty prefix. */
  PhrasePrefix(long ngrams, int classes) {
    this(null, Phrase.START, new int[0], ngrams, classes, 0, 0, 0, 0);
  }

  PhrasePrefix(
      @Nullable PhrasePrefix previous,
      Phrase phrase,
      int[] words,
      long ngrams,
      int classes,
      long met,
      double owed,
      double score,
      double outlook) {
    this.previous = previous;
    this.phrase = phrase;
    this.words = words;
    this.ngrams = ngrams;
    this.classes = classes;
    this.met = met;
    this.owed = owed;
    this.score = score;
    this.outlook = outlook;
    last = previous != null && phrase.isSkip() ? previous.last : phrase;
    covered = previous == null ? 0 : previous.covered | phrase.span();
  }
}
