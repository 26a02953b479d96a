package org.taiyaku.smt.search.climb;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.smt.search.ToyDecoders.PAIRS;
import static org.taiyaku.smt.search.ToyDecoders.PLAIN;
import static org.taiyaku.smt.search.ToyDecoders.TOY;
import static org.taiyaku.smt.search.ToyDecoders.assertValid;
import static org.taiyaku.smt.search.ToyDecoders.decoder;
import static org.taiyaku.smt.search.ToyDecoders.randomWeights;
import static org.taiyaku.smt.search.ToyDecoders.scorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.VerbFinalToy;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PlainScore;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.Trail;

class SearchTest {
  /** A sentence, or a piece from within one, with some words out of place or foreign. */
  private static Scorer randomScorer(Random random) {
    var words =
        new ArrayList<>(VerbFinalToy.pairs(random.nextLong(), 1, 7).get(0).source().words());
    Collections.swap(words, random.nextInt(words.size()), random.nextInt(words.size()));
    for (String extra : List.of("<b>", "</b>", "kappa", "%d", "。")) {
      if (random.nextInt(3) == 0) {
        words.add(random.nextInt(words.size()), extra);
      }
    }
    return scorer(TOY, words, random.nextInt(4) == 0 ? 1 : 0, randomWeights(random));
  }

  private static Trail randomStart(Scorer scorer, Random random) {
    var starts = new Starts(scorer);
    Retrieved example = scorer.input.evidence.examples.get(random.nextInt(20));
    ScoredDraft draft =
        switch (random.nextInt(4)) {
          case 0 -> starts.gloss();
          case 2 -> starts.seed();
          case 1 -> starts.patched(example);
          default -> starts.aligned(example.example.target);
        };
    return new Trail(draft, "start", null, Trail.NO_EXAMPLE);
  }

  @Test
  void everyOperatorsDifferenceEqualsAFullRescoring() {
    var random = new Random(1);
    var checked = EnumSet.noneOf(Operator.class);
    for (int trial = 0; trial < 25; trial++) {
      ScoredDraft draft = randomStart(randomScorer(random), random).draft();
      for (Operator operator : Operator.values()) {
        new Neighbourhood(
                draft,
                edit -> {
                  assertEquals(edit.rescore(), edit.score(), 1e-6, operator.label());
                  assertEquals(edit.score(), edit.scoreIfAbove(edit.score() - 1e-6), "its bound");
                  if (Double.isFinite(edit.score()) && edit.apply().keepsOrder()) {
                    assertValid(edit.apply());
                    checked.add(operator);
                  }
                })
            .visit(operator);
      }
    }
    assertEquals(EnumSet.allOf(Operator.class), checked);
  }

  @Test
  void theSeedIsTheLongestStoredPhrasesEndToEnd() {
    SentenceDecoder decoder =
        decoder(
            List.of(
                SentencePair.ofTokens("a b c", "z y x"),
                SentencePair.ofTokens("c d", "w z"),
                SentencePair.ofTokens("e f", "v u")),
            List.of("0-2 1-1 2-0", "0-1 1-0", "0-1 1-0").stream()
                .map(links -> Alignment.parse(links, "", 1))
                .toList());
    var starts =
        new Starts(
            scorer(decoder, List.of("e", "f", "a", "b", "c", "d"), 0, Feature.ALL.noisyChannel()));
    IntFunction<String> spelling = decoder.models().keys()::targetWord;
    assertEquals(
        "vuzyxw", Arrays.stream(starts.seed().ids()).mapToObj(spelling).collect(joining()));
    assertEquals(
        "uvxyzw", Arrays.stream(starts.gloss().ids()).mapToObj(spelling).collect(joining()));
  }

  @Property(seed = "2", tries = 25)
  void aClimbRisesToALocalOptimumByTheSameStepsAsWithFullRescoring(@ForAll long seed) {
    var random = new Random(seed);
    Trail start = randomStart(randomScorer(random), random);
    Trail end = new Climber(/* fullRescoring= */ false, Workers.CALLER).climb(start);
    assertEquals(new Climber(/* fullRescoring= */ true, Workers.CALLER).climb(start), end);
    for (Trail at = end; at != null; at = at.previous()) {
      assertValid(at.draft());
      assertTrue(at.previous() == null || at.score() > at.previous().score());
    }
    for (Operator operator : Operator.values()) {
      new Neighbourhood(
              end.draft(),
              edit ->
                  assertTrue(edit.rescore() <= end.score() + 1e-5 || !edit.apply().keepsOrder()))
          .visit(operator);
    }
  }

  @Property(seed = "3", tries = 10)
  void theNoisyChannelIsModel4TimesTheLanguageModel(@ForAll long seed) {
    var random = new Random(seed);
    List<String> words = PAIRS.get(random.nextInt(PAIRS.size())).source().words();
    ScoredDraft draft =
        randomStart(scorer(PLAIN, words, 0, Feature.ALL.noisyChannel()), random).draft();
    var links = new int[words.size()];
    Arrays.setAll(links, j -> draft.producer(j) + 1);
    double channel =
        PLAIN.models().trained().channel.score(draft.scorer.input.ids, draft.ids(), links);
    NgramModel language = PLAIN.models().trained().language;
    long step = language.start();
    double log10 = 0;
    for (int i = 0; i <= draft.size; i++) {
      step =
          language.step(
              NgramModel.state(step), i < draft.size ? draft.words[i].id : NgramModel.END);
      log10 += NgramModel.logProbability(step);
    }
    assertEquals(channel + log10 * Math.log(10), draft.score(), 1e-4);
  }

  @Test
  void aWordOnBothSidesOfATagIsAnEchoUnlessTheSourceHasOne() {
    SentencePair tagged = SentencePair.ofTokens("a <b> b </b>", "the <b> x </b>");
    SentenceDecoder decoder = decoder(List.of(tagged), List.of(Alignment.parse("0-0 2-2", "", 1)));
    int the = decoder.models().keys().targetId("the");
    int[] twice = {the, Keys.OPEN, the, Keys.CLOSE};
    for (String source : List.of("a <b> b </b>", "a <b> a </b>")) {
      PreparedPiece input = decoder.prepare(Sentence.ofTokens(source), new Piece(0, 4, null));
      double[] features = PlainScore.features(input, twice, new long[] {1, 2, 4, 8}, 0);
      assertEquals(source.contains(" b ") ? -1 : 0, features[Feature.ECHOES.index]);
    }
  }
}
