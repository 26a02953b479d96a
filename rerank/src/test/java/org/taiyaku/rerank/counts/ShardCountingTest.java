package org.taiyaku.rerank.counts;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.rerank.ToyLanguage.ALIGNER;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.rerank.ToyLanguage;

class ShardCountingTest {
  private static ShardCounting count(List<TokenPair> pairs, int size, PairChoice.Limits limits) {
    var cut =
        IntStream.iterate(0, from -> from < pairs.size(), from -> from + size)
            .mapToObj(from -> pairs.subList(from, Math.min(pairs.size(), from + size)));
    try (var shards = LocalShards.spilling(cut.iterator(), TokenPair.LIST, Workers.CALLER)) {
      return ShardCounting.of(() -> ALIGNER, shards, limits);
    }
  }

  /** The plain form: one table, to which each different pair is added in turn. */
  private static void assertCounts(List<TokenPair> pairs, CountedCorpus actual) {
    var counts = new CorpusCounts(1);
    var seen = new HashSet<Long>();
    pairs.stream()
        .filter(pair -> seen.add(pair.fingerprint()))
        .forEach(pair -> counts.add(pair, AgreedLinks.of(ALIGNER, pair)));
    var expected =
        new CountedCorpus(counts, seen.stream().mapToLong(key -> key).sorted().toArray());
    assertArrayEquals(
        ModelFile.Section.of(expected::write).toBytes(),
        ModelFile.Section.of(actual::write).toBytes());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 17, 1000})
  void mergedShardsEqualOneTableThoughTheyShareSomePairs(int size) {
    var pairs = new ArrayList<>(TokenPair.of(ToyLanguage.corpus(150, 1)));
    pairs.addAll(List.copyOf(pairs.subList(20, 60)));
    assertCounts(pairs, count(pairs, size, PairChoice.Limits.USUAL).counted());
  }

  @Test
  void pastEitherLimitASampleIsCountedAndTheRestAreNew() {
    // Each pair costs 10, and brings two new words.
    List<TokenPair> pairs =
        TokenPair.of(
            IntStream.range(0, 8000)
                .mapToObj(n -> SentencePair.ofTokens("f" + n, "e" + n))
                .toList());
    for (var limits :
        List.of(new PairChoice.Limits(40_000, 1_000_000), new PairChoice.Limits(80_000, 8000))) {
      CountedCorpus counted = count(pairs, 3000, limits).counted();
      List<TokenPair> seen = pairs.stream().filter(counted::hasSeen).toList();
      assertEquals(4000, seen.size(), 800);
      assertCounts(seen, counted);
    }
  }
}
