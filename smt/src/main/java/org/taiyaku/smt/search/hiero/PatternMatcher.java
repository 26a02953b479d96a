package org.taiyaku.smt.search.hiero;

import java.util.List;
import java.util.function.Consumer;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.memory.SentenceIndex.Occurrences;
import org.taiyaku.smt.score.Bits;

/**
 * Finds where a stored source has up to three of the input's phrases in their order, with gaps
 * between them. The suffix array finds only phrases, so each such pattern is looked for around the
 * occurrences of its rarest phrase, the <em>anchor</em> (after Lopez 2007).
 */
final class PatternMatcher {
  /** The most words and gaps on a rule's source side, as in Chiang (2007). */
  static final int MOST_SYMBOLS = 5;

  /** The most stored words that a rule is extracted from, likewise. */
  static final int LONGEST_STORED = 10;

  /**
   * One place where a stored source has a pattern.
   *
   * @param words the pattern's positions in the input
   * @param stored those in the stored source, counted from {@code base}
   * @param gaps how many lie between them
   */
  record Match(long words, long stored, int base, int gaps) {
    /** How many more words and gaps the pattern may have. */
    int room() {
      return MOST_SYMBOLS - Long.bitCount(words) - gaps;
    }
  }

  private final int length;
  private final int spanLimit;
  // By a phrase's start and its length less one, how often the memory has it.
  private final long[][] totals;
  // The input's different words, and for each one's node its positions.
  private final NgramTrie vocabulary = new NgramTrie(128);
  private final long[] positions;

  // Around the occurrence in hand: for each stored word from the base on, where the input has it.
  private final long[] equal = new long[2 * LONGEST_STORED];
  private int nearby;
  private long anchorTotal;

  /** The occurrences are those of the phrases that start at each word of the input. */
  PatternMatcher(int[] ids, List<List<Occurrences>> occurrences, int spanLimit) {
    length = ids.length;
    this.spanLimit = spanLimit;
    totals =
        occurrences.stream()
            .map(found -> found.stream().mapToLong(Occurrences::total).toArray())
            .toArray(long[][]::new);
    positions = new long[ids.length + 1];
    for (int j = 0; j < ids.length; j++) {
      positions[vocabulary.add(NgramTrie.ROOT, ids[j])] |= Bits.of(j);
    }
  }

  /** Reports each pattern with this anchor, which a stored source has from {@code start} on. */
  void matchAround(long anchor, int[] source, int start, Consumer<Match> listener) {
    int size = Long.bitCount(anchor);
    int base = Math.max(0, start + size - LONGEST_STORED);
    nearby = Math.min(source.length, start + LONGEST_STORED) - base;
    for (int k = 0; k < nearby; k++) {
      int node = vocabulary.find(NgramTrie.ROOT, source[base + k]);
      equal[k] = node == NgramTrie.ABSENT ? 0 : positions[node];
    }
    anchorTotal = totals[Bits.first(anchor)][size - 1];
    var alone = new Match(anchor, Bits.range(start - base, start - base + size), base, 0);
    extend(alone, /* mayGoLeft= */ true, listener);
  }

  /** Phrases are added on the left and then on the right, so that no pattern comes twice. */
  private void extend(Match match, boolean mayGoLeft, Consumer<Match> listener) {
    listener.accept(match);
    if (match.gaps < 2 && match.room() >= 2) {
      if (mayGoLeft) {
        addPhrases(match, /* onLeft= */ true, listener);
      }
      addPhrases(match, /* onLeft= */ false, listener);
    }
  }

  private void addPhrases(Match match, boolean onLeft, Consumer<Match> listener) {
    long open = beyondGap(match.words, onLeft, spanLimit, length);
    long storedOpen = beyondGap(match.stored, onLeft, LONGEST_STORED, nearby);
    // Of equally rare phrases, the first is the anchor.
    long least = anchorTotal + (onLeft ? 1 : 0);
    for (long starts = storedOpen; starts != 0; starts = Bits.rest(starts)) {
      int k = Bits.first(starts);
      for (long left = equal[k] & open; left != 0; left = Bits.rest(left)) {
        int j = Bits.first(left);
        for (int n = 0;
            n < Math.min(match.room() - 1, totals[j].length)
                && Bits.has(storedOpen, k + n)
                && Bits.has(equal[k + n] & open, j + n)
                && totals[j][n] >= least;
            n++) {
          long words = match.words | Bits.range(j, j + n + 1);
          long stored = match.stored | Bits.range(k, k + n + 1);
          extend(new Match(words, stored, match.base, match.gaps + 1), onLeft, listener);
        }
      }
    }
  }

  /** The positions on one side of some words that leave a gap, and a span within a limit. */
  private static long beyondGap(long words, boolean onLeft, int limit, int size) {
    int from = Bits.first(words);
    int to = Bits.end(words);
    return onLeft
        ? Bits.range(Math.max(0, to - limit), from - 1)
        : Bits.range(to + 1, Math.min(size, from + limit));
  }
}
