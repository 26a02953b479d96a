package org.taiyaku.translating;

import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.text.Placeholders;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;

/**
 * Where a neural translation stands in its list. One that would break the user's format string
 * ranks below any that would not.
 */
record Rank(boolean broken, double score) {
  static final Comparator<Rank> BEST_FIRST =
      Comparator.comparing(Rank::broken).thenComparingDouble(rank -> -rank.score);

  static Rank of(List<String> source, Candidate candidate, Reranker reranker) {
    return new Rank(
        !Placeholders.compare(source, candidate.hypothesis().words()).isIntact(),
        reranker.score(candidate));
  }
}
