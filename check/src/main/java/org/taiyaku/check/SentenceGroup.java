package org.taiyaku.check;

import java.util.List;

/**
 * Consecutive sentences of a text beside those that translate them. One side is empty for a
 * sentence with no counterpart.
 *
 * @param sources the source sentences' numbers, from 0
 * @param targets the same in the translation
 * @param score from 0 to 1, how much more like a translation than like unrelated text they are
 */
public record SentenceGroup(List<Integer> sources, List<Integer> targets, double score) {
  /** Copies the lists. */
  public SentenceGroup {
    sources = List.copyOf(sources);
    targets = List.copyOf(targets);
  }

  /** Whether both sides have a sentence. */
  public boolean isPaired() {
    return !sources.isEmpty() && !targets.isEmpty();
  }
}
