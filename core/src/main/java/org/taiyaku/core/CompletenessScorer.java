package org.taiyaku.core;

import java.util.List;

/**
 * Estimates how far the two sides of a pair say the same. It gives scores however low they are, so
 * that those of several models can be combined before a threshold turns them into findings.
 */
@FunctionalInterface
public interface CompletenessScorer {
  /** One result for each pair, which depends on that pair alone. Every pair is usable. */
  List<Completeness> score(List<SentencePair> pairs, Workers workers);
}
