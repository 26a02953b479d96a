package org.taiyaku.core;

import java.util.List;

/**
 * Links the words of a sentence to those of its translation. Implementations are immutable, and
 * give a pair the same links on any thread and in any batch.
 */
@FunctionalInterface
public interface WordAligner {
  /**
   * The links of one pair, in order of source word and then of target word. A pair that is not
   * {@linkplain SentencePair#isUsable usable} has none.
   */
  List<WordLink> links(SentencePair pair);

  /** The links of each pair, in order. An aligner that gains from batches overrides this. */
  default List<List<WordLink>> links(List<SentencePair> pairs, Workers workers) {
    return workers.map(pairs, this::links);
  }
}
