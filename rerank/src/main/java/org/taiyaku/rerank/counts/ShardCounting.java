package org.taiyaku.rerank.counts;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;

/**
 * The outcome of counting a corpus in shards: {@link PairChoice} says which pairs, each shard links
 * and counts its own, and {@link ShardCounts} merges the counts.
 *
 * @param sample some of the counted pairs, or all of a small corpus's, in order of fingerprint. So
 *     moving a segment changes nothing.
 */
public record ShardCounting(CountedCorpus counted, List<TokenPair> sample) {
  /** About the most words whose neighbours are counted. */
  private static final int NEIGHBOUR_WORDS = 500_000;

  /** About the most source words in the sample. */
  private static final int SAMPLE_WORDS = 1_000_000;

  /** Counts the translated pairs, each once. */
  public static ShardCounting of(
      @Nullable SharedValue<LexicalScorer> aligner, Shards<List<TokenPair>> corpus) {
    return of(aligner, corpus, PairChoice.Limits.USUAL);
  }

  static ShardCounting of(
      @Nullable SharedValue<LexicalScorer> aligner,
      Shards<List<TokenPair>> corpus,
      PairChoice.Limits limits) {
    try (Shards<List<TokenPair>> shards =
            corpus.map((shard, index, workers) -> distinct(shard, workers)).keep(TokenPair.LIST);
        SharedValue<PairChoice> choice =
            shards.share(PairChoice.of(shards, limits), PairChoice.CODEC)) {
      int stride = (int) (1 + choice.get().targetWords() / NEIGHBOUR_WORDS);
      CorpusCounts counts =
          shards
              .map((shard, index, workers) -> choice.get().ownedBy(shard, index, Long.MAX_VALUE))
              .sum(
                  1,
                  (pairs, index, workers) -> List.of(count(aligner, pairs, stride, workers)),
                  ShardCounts::merge,
                  ShardCounts.CODEC)
              .get(0)
              .counts;
      long last = choice.get().lastWithin(SAMPLE_WORDS);
      List<TokenPair> sample =
          shards
              .map((shard, index, workers) -> choice.get().ownedBy(shard, index, last))
              .collect(TokenPair.LIST)
              .stream()
              .flatMap(List::stream)
              .sorted(Comparator.comparingLong(TokenPair::fingerprint))
              .toList();
      return new ShardCounting(new CountedCorpus(counts, choice.get().fingerprints()), sample);
    }
  }

  private static List<TokenPair> distinct(List<TokenPair> shard, Workers workers) {
    var seen = new HashSet<Long>();
    return workers.watched(shard).stream()
        .filter(pair -> pair.isTranslated() && seen.add(pair.fingerprint()))
        .toList();
  }

  private static ShardCounts count(
      @Nullable SharedValue<LexicalScorer> shared,
      List<TokenPair> pairs,
      int stride,
      Workers workers) {
    LexicalScorer aligner = shared == null ? null : shared.get();
    List<AgreedLinks> links =
        workers.map("Counting links", pairs, pair -> AgreedLinks.of(aligner, pair));
    return ShardCounts.of(workers.watched(pairs), links, stride);
  }
}
