package org.taiyaku.smt.search.phrase;

import org.taiyaku.smt.phrase.Orientation;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.TargetWord;

/**
 * Some words of the input with one translation. One without words passes over a source word. The
 * source words are side by side, except in a part of a rule that has gaps.
 */
public final class Phrase {
  /** What stands before the first phrase. */
  public static final Phrase START = new Phrase(0, new TargetWord[0], new long[0]);

  public final int from;
  public final int to;
  public final TargetWord[] words;
  public final long[] cepts;
  private final long span;

  /** The source words that no target word produces. */
  final long nulls;

  /** The first cept that is not empty. */
  public final long firstCept;

  // Of the last such cept: Model 4's centre, its last position counted from 1, and its word's
  // class.
  final int centre;
  public final int lastLinked;
  final int lastClass;

  // PairEstimates and PhraseTable fill in the rest, and PhraseScorer the weighted sums.

  /** The {@link PhraseFeature}s that depend on the pair alone. */
  public final double[] features = new double[PhraseFeature.COUNT];

  /** log p(orientation | pair): its own from the previous phrase, and the next phrase's from it. */
  double[] before = new double[Orientation.COUNT];

  double[] after = new double[Orientation.COUNT];

  /** The part of the score that does not depend on the other phrases. */
  public double score;

  /** The obligations that its words meet, and the cost of those of its span that they do not. */
  long meets;

  double owed;

  /** The score and a guess at what the n-grams and the obligations will add. */
  double estimate;

  public Phrase(long span, TargetWord[] words, long[] cepts) {
    this.span = span;
    to = Bits.end(span);
    from = Math.min(to, Bits.first(span));
    this.words = words;
    this.cepts = cepts;
    long linked = 0;
    long first = 0;
    int last = -1;
    for (int i = 0; i < cepts.length; i++) {
      linked |= cepts[i];
      first = first == 0 ? cepts[i] : first;
      last = cepts[i] == 0 ? last : i;
    }
    nulls = span & ~linked;
    firstCept = first;
    centre = last < 0 ? 0 : Bits.centre(cepts[last]);
    lastLinked = last < 0 ? 0 : Long.SIZE - Long.numberOfLeadingZeros(cepts[last]);
    lastClass = last < 0 ? 0 : words[last].wordClass;
  }

  /** The source words. */
  public long span() {
    return span;
  }

  public boolean isSkip() {
    return words.length == 0;
  }
}
