package org.taiyaku.smt.align.agreement;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.shards.TextCodecs;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.align.CellSums;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.Vocabularies;

class ShardedTrainingTest {
  private static final int WORDS = 60;

  /** The word f7 is always e7, and the order is random. Low numbers are the commonest. */
  private static final List<SentencePair> PAIRS = corpus(new Random(1));

  private static List<SentencePair> corpus(Random random) {
    var pairs = new ArrayList<SentencePair>();
    for (int n = 0; n < 400; n++) {
      List<Integer> words =
          random.ints(5, 1, WORDS + 1).map(random::nextInt).distinct().boxed().toList();
      pairs.add(
          new SentencePair(
              Sentence.ofWords(words.stream().map(word -> "f" + word).toList()),
              Sentence.ofWords(words.stream().sorted().map(word -> "e" + word).toList())));
    }
    pairs.add(7, SentencePair.ofTokens("unusable", ""));
    return pairs;
  }

  private static LocalShards<List<SentencePair>> cut(int size) {
    return LocalShards.spilling(
        IntStream.iterate(0, from -> from < PAIRS.size(), from -> from + size)
            .mapToObj(from -> PAIRS.subList(from, Math.min(PAIRS.size(), from + size)))
            .iterator(),
        TextCodecs.PAIRS,
        Workers.CALLER);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 23, 400})
  void anyCutOnDiskGivesTheBytesOfOneShardInMemory(int size) {
    Aligner whole = Aligner.train(PAIRS, Aligner.Options.DEFAULT, Workers.CALLER);
    try (var shards = cut(size)) {
      Aligner sharded = Aligner.train(shards, Aligner.Options.DEFAULT, Workers.CALLER);
      assertArrayEquals(
          ModelFile.Section.of(whole::write).toBytes(),
          ModelFile.Section.of(sharded::write).toBytes());
    }
  }

  private static void assertTranslates(AgreementModel model, Vocabularies words, int upTo) {
    for (int word = 0; word < upTo; word++) {
      assertEquals(
          List.of("e" + word),
          model
              .translationsOf(words.sourceWord("f" + word))
              .mapToObj(words.target::spelling)
              .toList());
    }
  }

  private static long links(AgreementModel model) {
    LexicalTable cells = model.lexicon().counts();
    return IntStream.range(cells.end(0), cells.size()).filter(at -> cells.column(at) > 0).count();
  }

  @Test
  void aPrunedLexiconThatStartedFromATenthOfThePairsStillHasTheTranslations() {
    try (var shards = cut(40);
        var corpus = NumberedCorpus.of(shards, 1000)) {
      var tight = new AgreementTrainer.Limits(7_000, 0, 1);
      Vocabularies words = corpus.vocabularies().get();
      AgreementModel model = AgreementTrainer.train(corpus, tight, Workers.CALLER);
      assertTrue(links(model) <= words.source.size() + words.target.size());
      assertTranslates(model, words, WORDS * 3 / 4);
      var tighter = new AgreementTrainer.Limits(7_000, 20, 0);
      assertTrue(links(AgreementTrainer.train(corpus, tighter, Workers.CALLER)) <= 20);
    }
  }

  @Test
  void pastItsLimitTheVocabularyKeepsTheCommonestWords() {
    try (var shards = cut(100);
        var corpus = NumberedCorpus.of(shards, 30)) {
      Vocabularies words = corpus.vocabularies().get();
      // NULL, and the word that stands for the rest.
      assertEquals(32, words.source.size());
      assertFalse(words.source.isWhole());
      assertEquals(-1, words.sourceWord("f55").id());
      assertEquals(
          PAIRS.stream().filter(SentencePair::isUsable).mapToInt(p -> p.source().size()).sum(),
          IntStream.of(words.source.frequencies()).sum());
      assertTranslates(AgreementModel.train(corpus, Workers.CALLER), words, 15);
    }
  }

  @Property(seed = "3", tries = 10)
  void mergedGroupsEqualAMapsSums(@ForAll long seed) {
    var random = new Random(seed);
    var expected = new HashMap<List<Integer>, Double>();
    var shards = new ArrayList<List<CellSums>>();
    for (int shard = 0; shard < 3; shard++) {
      var builder = new CellSums.Builder();
      for (int n = random.nextInt(2000); n > 0; n--) {
        List<Integer> cell = List.of(random.nextInt(40) - 2, 1 + random.nextInt(40));
        double count = (1 + random.nextInt(8)) / 8.0;
        builder.add(cell.get(0), cell.get(1), count);
        expected.merge(cell, count, Double::sum);
      }
      shards.add(builder.build(4));
    }
    Map<List<Integer>, Double> merged = new HashMap<>();
    for (int group = 0; group < 4; group++) {
      int own = group;
      CellSums sums = CellSums.merge(shards.stream().map(parts -> parts.get(own)).iterator());
      for (int cell = 0; cell < sums.size(); cell++) {
        merged.put(List.of(sums.row(cell), sums.column(cell)), sums.count(cell));
      }
    }
    assertEquals(expected, merged);
  }
}
