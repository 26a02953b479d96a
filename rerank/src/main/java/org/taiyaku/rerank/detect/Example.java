package org.taiyaku.rerank.detect;

import java.util.Arrays;

/** A pair of which it is known, for some source words, whether they were translated. */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
record Example(Pair pair, Fate[] fates) {
  enum Fate {
    KEPT,
    OMITTED,
    UNKNOWN
  }

  /** A pair from the corpus, which is presumed complete. */
  static Example complete(Pair pair) {
    var fates = new Fate[pair.source.length];
    Arrays.fill(fates, Fate.KEPT);
    return new Example(pair, fates);
  }

  boolean hasOmission() {
    return Arrays.asList(fates).contains(Fate.OMITTED);
  }
}
