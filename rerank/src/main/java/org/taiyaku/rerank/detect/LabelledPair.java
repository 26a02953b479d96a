package org.taiyaku.rerank.detect;

import java.util.Arrays;
import java.util.BitSet;
import org.taiyaku.rerank.counts.TokenPair;

/**
 * A pair of which it is known, for some source words, whether they were translated.
 *
 * @param cuts the target positions before which words were removed
 * @param mended whether to hide the marks of those cuts, as fluent rewording would
 */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
record LabelledPair(TokenPair pair, Fate[] fates, BitSet cuts, boolean mended) {
  enum Fate {
    KEPT,
    OMITTED,
    UNKNOWN
  }

  /** A pair from the corpus, which is presumed complete. */
  static LabelledPair complete(TokenPair pair) {
    var fates = new Fate[pair.source.length];
    Arrays.fill(fates, Fate.KEPT);
    return new LabelledPair(pair, fates, new BitSet(), false);
  }

  LabelledPair mend() {
    return new LabelledPair(pair, fates, cuts, true);
  }

  boolean hasOmission() {
    return Arrays.asList(fates).contains(Fate.OMITTED);
  }

  boolean showsCut(int position) {
    return !mended && cuts.get(position);
  }
}
