package org.taiyaku.smt.search.phrase;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.VerbFinalToy;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.ToyDecoders;

class PhraseSearchTest {
  private static final List<SentencePair> PAIRS = VerbFinalToy.pairs(1, 150, 6);
  private static final Memory TOY =
      new Memory(
          PAIRS,
          Aligner.trainAndAlign(PAIRS, Aligner.Options.DEFAULT, Workers.CALLER).alignments());
  private static final Memory TINY =
      new Memory(
          List.of(
              SentencePair.ofTokens("a b", "x y"),
              SentencePair.ofTokens("a b", "y x"),
              SentencePair.ofTokens("c a", "z w"),
              SentencePair.ofTokens("d", "x")),
          Stream.of("0-0 1-1", "0-1 1-0", "0-0 1-1", "0-0")
              .map(links -> Alignment.parse(links, "", 1))
              .toList());

  private record Memory(SentenceDecoder decoder, Predictors predictors) {
    Memory(List<SentencePair> pairs, List<Alignment> links) {
      this(ToyDecoders.decoder(pairs, links));
    }

    Memory(SentenceDecoder decoder) {
      this(decoder, Predictors.train(decoder.models(), Workers.CALLER));
    }

    PhraseScorer scorer(List<String> words, int from, double[] weights) {
      var piece = new Piece(from, words.size() - from, null);
      PreparedPiece input = decoder.prepare(Sentence.ofTokens(String.join(" ", words)), piece);
      return new PhraseScorer(input, predictors, weights);
    }
  }

  private static double[] randomWeights(Random random) {
    return Arrays.stream(PhraseFeature.ALL.defaultWeights())
        .map(w -> w * (0.5 + random.nextDouble()) + 0.1 * random.nextDouble())
        .toArray();
  }

  private static String spelling(Phrase phrase) {
    return Arrays.stream(phrase.words)
        .map(word -> TINY.decoder.models().keys().targetWord(word.id))
        .collect(Collectors.joining(" "));
  }

  @Test
  void thePhraseScoresEqualAWorkedExample() {
    PhraseScorer scorer =
        TINY.scorer(List.of("a", "b", "d"), 0, PhraseFeature.ALL.defaultWeights());
    Map<String, Phrase> table =
        PhraseTable.of(scorer.shared, Workers.CALLER).stream()
            .flatMap(List::stream)
            .collect(Collectors.toMap(p -> p.from + "-" + p.to + " " + spelling(p), p -> p));
    assertEquals(
        List.of("0-1 w", "0-1 x", "0-2 x y", "0-2 y x", "1-2 y", "2-3 x"),
        table.keySet().stream().sorted().toList());
    PreparedPiece input = scorer.shared.input;
    Phrase ax = table.get("0-1 x");
    Phrase swapped = table.get("0-2 y x");
    int x = ax.words[0].id;
    int y = swapped.words[0].id;
    // "a" occurs three times and "x" three times; twice they translate each other.
    assertEquals(
        (2 + 2 * input.inverse(0, x)) / (3 + 2),
        probability(ax, PhraseFeature.DIRECT_PHRASE),
        1e-3);
    assertEquals(
        (2 + 2 * Math.exp(input.logT(0, x))) / (3 + 2),
        probability(ax, PhraseFeature.CHANNEL_PHRASE),
        1e-3);
    // "a b" occurs twice, and "y x" once.
    double direct = input.inverse(1, y) * input.inverse(0, x);
    double channel = Math.exp(input.logT(0, x) + input.logT(1, y));
    assertEquals(direct, probability(swapped, PhraseFeature.DIRECT_LEXICON), 1e-3);
    assertEquals(
        (1 + 2 * direct) / (2 + 2), probability(swapped, PhraseFeature.DIRECT_PHRASE), 1e-3);
    assertEquals(
        (1 + 2 * channel) / (1 + 2), probability(swapped, PhraseFeature.CHANNEL_PHRASE), 1e-3);
    // "a" is monotone twice and swapped once, so (2.5, 1.5, 0.5, 0.5) / 5; as "x", once each.
    assertArrayEquals(
        new double[] {(1 + 2 * 0.5) / 4, (1 + 2 * 0.3) / 4, 2 * 0.1 / 4, 2 * 0.1 / 4},
        Arrays.stream(ax.before).map(Math::exp).toArray(),
        1e-9);
  }

  private static double probability(Phrase phrase, PhraseFeature feature) {
    return Math.exp(phrase.features[feature.index]);
  }

  @Property(seed = "1", tries = 60)
  void theSearchAddsUpTheFullScoreAndCoversEachWordOnce(@ForAll long seed) {
    var random = new Random(seed);
    PhraseScorer scorer =
        TOY.scorer(ToyDecoders.randomWords(random), random.nextInt(2), randomWeights(random));
    List<List<Phrase>> table = PhraseTable.of(scorer.shared, Workers.CALLER);
    int limit = random.nextInt(8);
    PhrasePrefix best =
        new PhraseStacks(scorer, table, 1 + random.nextInt(10), limit, Workers.CALLER).search();
    List<Derivation> list = BestPaths.of(best, 10, scorer, Workers.CALLER);
    assertEquals(list.get(0).score(), best.score, 1e-4);
    for (Derivation derivation : list) {
      assertTrue(isLegal(derivation, limit));
      assertEquals(0, derivation.draft().uncovered());
      assertEquals(
          scorer.shared.length, derivation.phrases.stream().mapToInt(p -> p.to - p.from).sum());
    }
  }

  @Property(seed = "2", tries = 40)
  void aWideSearchListsWhatEnumerationFinds(@ForAll long seed) {
    var random = new Random(seed);
    List<String> sentence = ToyDecoders.randomWords(random);
    int from = random.nextInt(sentence.size() - 3);
    double[] weights = randomWeights(random);
    // What a repeated n-gram earns depends on more than the state.
    Arrays.fill(weights, Feature.PHRASE_2.index, Feature.COUNT, 0);
    PhraseScorer scorer = TOY.scorer(sentence.subList(from, from + 4), 0, weights);
    List<List<Phrase>> table =
        PhraseTable.of(scorer.shared, Workers.CALLER).stream()
            .map(group -> group.subList(0, Math.min(3, group.size())))
            .toList();
    int limit = 1 + random.nextInt(4);
    var all = new HashMap<List<Integer>, Double>();
    enumerate(scorer, table.stream().flatMap(List::stream).toList(), List.of(), limit, all);
    PhrasePrefix best = new PhraseStacks(scorer, table, 100_000, limit, Workers.CALLER).search();
    List<Derivation> found = BestPaths.of(best, 8, scorer, Workers.CALLER);
    assertArrayEquals(
        all.values().stream()
            .sorted(Comparator.reverseOrder())
            .limit(8)
            .mapToDouble(s -> s)
            .toArray(),
        found.stream().mapToDouble(Derivation::score).toArray(),
        1e-4);
  }

  /** Tries every sequence of phrases, and notes each translation's best full score. */
  private static void enumerate(
      PhraseScorer scorer,
      List<Phrase> table,
      List<Phrase> prefix,
      int limit,
      Map<List<Integer>, Double> best) {
    long covered = prefix.stream().mapToLong(Phrase::span).sum();
    if (Long.bitCount(covered) == scorer.shared.length) {
      var derivation = new Derivation(scorer, prefix);
      if (isLegal(derivation, limit)) {
        best.merge(derivation.draft().reading(), derivation.score(), Math::max);
      }
    }
    for (Phrase phrase : table) {
      if ((phrase.span() & covered) == 0) {
        enumerate(
            scorer, table, Stream.concat(prefix.stream(), Stream.of(phrase)).toList(), limit, best);
      }
    }
  }

  private static boolean isLegal(Derivation derivation, int limit) {
    long covered = 0;
    int end = 0;
    for (Phrase phrase : derivation.phrases) {
      int firstOpen = Bits.first(~covered);
      if (phrase.isSkip()
          ? phrase.from != end
          : phrase.from != firstOpen && phrase.to - firstOpen > limit) {
        return false;
      }
      covered |= phrase.span();
      end = phrase.to;
    }
    return derivation.draft().size > 0 && derivation.draft().keepsOrder();
  }
}
