package org.taiyaku.benchmarks.encoders;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;

/**
 * A pair whose faults are known.
 *
 * @param talk the part of a labelled set that it is from, or empty if its damage is synthetic
 * @param omission whether it has one, or null if it should teach nothing about omissions
 * @param omitted the spans of the source that are lacking, or null if they are not known
 * @param cutFrom the pair before a span was cut from its target, from which {@code omitted} follows
 */
record FittingPair(
    SentencePair pair,
    String talk,
    @Nullable Boolean omission,
    boolean addition,
    @Nullable List<Span> omitted,
    @Nullable Cut cutFrom) {
  /** An intact pair, and the span of its target that was removed. */
  record Cut(SentencePair intact, Span removed) {}

  static FittingPair synthetic(SentencePair pair, @Nullable Boolean omission, boolean addition) {
    return new FittingPair(pair, "", omission, addition, null, null);
  }

  boolean isSound() {
    return Boolean.FALSE.equals(omission) && !addition;
  }
}
