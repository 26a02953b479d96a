package org.taiyaku.smt.search.hiero;

import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.ObligationScorer;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/**
 * A guess at what the rest of a translation will add because of how one span is translated: the
 * likeliest steps into it and out of it, less the obligations that it brings and does not meet.
 */
final class RestCost {
  private final ObligationScorer obligations;
  private final long span;
  // By a position of the span, counted from 1 as the order models count.
  private final double[] entries;
  private final double[] exits;

  RestCost(PhraseScorer scorer, int from, int to) {
    obligations = scorer.shared.obligations;
    span = Bits.range(from, to);
    entries = new double[to + 1];
    exits = new double[to + 1];
    int end = scorer.shared.length + 1;
    float[][] next = scorer.order.next;
    long outside = Bits.range(1, end) & ~Bits.range(from + 1, to + 1);
    for (int at = from + 1; at <= to; at++) {
      float entry = next[0][at];
      float exit = next[at][end];
      for (long left = outside; left != 0; left = Bits.rest(left)) {
        entry = Math.max(entry, next[Bits.first(left)][at]);
        exit = Math.max(exit, next[at][Bits.first(left)]);
      }
      entries[at] = scorer.weight(PhraseFeature.NEXT_WORD) * entry;
      exits[at] = scorer.weight(PhraseFeature.NEXT_WORD) * exit;
    }
  }

  /** For the translation that is some parts end to end. */
  double of(Fragment... parts) {
    double hope = 0;
    long met = 0;
    @Nullable Phrase first = null;
    @Nullable Phrase last = null;
    for (Fragment part : parts) {
      hope += part.hope;
      met |= part.met;
      first = last == null ? part.first : first;
      last = part.last == null ? last : part.last;
    }
    return hope
        + (first == null ? 0 : entries[Bits.first(first.firstCept) + 1])
        + (last == null ? 0 : exits[last.lastLinked])
        - obligations.owed(met, span);
  }
}
