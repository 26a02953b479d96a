package org.taiyaku.smt.decode;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.ToyLanguage;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.InsertionRuns;
import org.taiyaku.smt.model.Models;

class SearchTest {
  private static final List<SentencePair> PAIRS = ToyLanguage.pairs(1, 150, 6);
  private static final Aligner.Trained ALIGNED =
      Aligner.trainAndAlign(PAIRS, Aligner.Options.DEFAULT, Workers.CALLER);
  private static final Decoder PLAIN = decoder(PAIRS, ALIGNED.alignments());
  private static final Decoder TOY = toy();
  private static final Decoder TINY =
      decoder(
          List.of(
              SentencePair.ofTokens("a b", "x the y"),
              SentencePair.ofTokens("b a b", "y x"),
              SentencePair.ofTokens("a %s", "%s x"),
              SentencePair.ofTokens("b", "the y")),
          List.of("0-0 1-2", "0-0 1-1", "0-1 1-0", "0-1").stream()
              .map(links -> Alignment.parse(links, "", 1))
              .toList());

  static Decoder decoder(List<SentencePair> pairs, List<Alignment> links) {
    return new Decoder(Models.train(pairs, links, 4, Workers.CALLER), pairs);
  }

  /** Has a correction with new words, so that every feature comes into play. */
  private static Decoder toy() {

    var added =
        SentencePair.ofTokens("kappa ga monoa wo surub 。", "the River Imp doesb the thinga .");
    var all = new ArrayList<>(PAIRS);
    all.add(added);
    Models models = PLAIN.models();
    return new Decoder(
        models.add(List.of(added), List.of(ALIGNED.aligner().align(added)), true), all);
  }

  private static Scorer scorer(Decoder decoder, List<String> words, int from, double[] weights) {
    int[] ids = decoder.models().keys().input(Sentence.ofTokens(String.join(" ", words)));
    return new Scorer(decoder.input(words, ids, new Piece(from, ids.length - from, null)), weights);
  }

  private static double[] randomWeights(Random random) {
    return Arrays.stream(Feature.defaultWeights())
        .map(w -> w * (0.5 + random.nextDouble()))
        .toArray();
  }

  /** A sentence, or a piece from within one, with some words out of place or foreign. */
  private static Scorer randomScorer(Random random) {
    var words = new ArrayList<>(ToyLanguage.pairs(random.nextLong(), 1, 7).get(0).source().words());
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
    Draft draft =
        switch (random.nextInt(4)) {
          case 0 -> starts.gloss();
          case 2 -> starts.seed();
          case 1 -> starts.patched(example);
          default -> starts.aligned(example.example.target);
        };
    return new Trail(draft, "start", null, Trail.NO_EXAMPLE);
  }

  private static void assertValid(Draft draft) {
    int m = draft.scorer.length;
    int linked =
        Long.bitCount(draft.nulls) + Arrays.stream(draft.cepts).mapToInt(Long::bitCount).sum();
    assertTrue(linked == m && draft.uncovered() == 0, "each source word has one link");
    assertTrue(2 * Long.bitCount(draft.nulls) <= m && draft.keepsOrder());
    assertEquals(Feature.dot(draft.scorer.weights, draft.features()), draft.score, 1e-6);
  }

  @Test
  void everyOperatorsDifferenceEqualsAFullRescoring() {
    var random = new Random(1);
    var checked = EnumSet.noneOf(Operator.class);
    for (int trial = 0; trial < 25; trial++) {
      Draft draft = randomStart(randomScorer(random), random).draft();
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
    Decoder decoder =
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
            scorer(decoder, List.of("e", "f", "a", "b", "c", "d"), 0, Feature.noisyChannel()));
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
    Draft draft = randomStart(scorer(PLAIN, words, 0, Feature.noisyChannel()), random).draft();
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
    assertEquals(channel + log10 * Math.log(10), draft.score, 1e-4);
  }

  @Property(seed = "4", tries = 20)
  void theUnprunedBeamFindsWhatEnumerationFinds(@ForAll long seed) {
    var random = new Random(seed);
    List<String> words =
        random.ints(1 + random.nextInt(3), 0, 3).mapToObj(List.of("a", "b", "%s")::get).toList();
    double[] weights = random.nextBoolean() ? Feature.noisyChannel() : randomWeights(random);
    weights[Feature.LENGTH.index] += random.nextInt(5); // So that insertions sometimes pay.
    Scorer scorer = scorer(TINY, words, 0, weights);
    var beam = new BeamSearch(scorer, BeamSearch.UNPRUNED, Workers.CALLER);
    var results = new Shortlist(1);
    beam.search(results);
    assertValid(results.trails().get(0).draft());
    var empty = new Draft(scorer, new TargetWord[0], new long[0], 0);
    double optimum = bestCompletion(empty, 0, beam);
    assertEquals(optimum, results.trails().get(0).score(), 1e-5);
  }

  /** Tries every sequence of the beam's words with every alignment, and scores each in full. */
  @Test
  void anInsertedWordIsNotSaidTwiceAcrossATag() {
    Scorer scorer =
        scorer(PLAIN, List.of("<b>", "monoa", "</b>", "monoa"), 0, Feature.noisyChannel());
    int[] ids =
        PLAIN
            .models()
            .keys()
            .target(
                SentencePair.ofTokens("x", "the <b> the thinga </b> thinga the"), new int[] {0});
    var draft = new Draft(scorer, scorer.words(ids), new long[] {0, 1, 0, 2, 4, 8, 0}, 0);
    assertArrayEquals(Arrays.copyOfRange(ids, 1, ids.length), Echoes.removed(draft).ids());
  }

  private static double bestCompletion(Draft prefix, int run, BeamSearch beam) {
    long open = prefix.uncovered();
    var edit = new Edit(prefix);
    double best = edit.begin(prefix, prefix.size).withNulls(open).rescore();
    for (TargetWord word :
        run < InsertionRuns.LONGEST ? beam.insertions() : List.<TargetWord>of()) {
      Draft longer = edit.begin(prefix, prefix.size).put(word, 0).apply();
      best = Math.max(best, bestCompletion(longer, run + 1, beam));
    }
    for (TargetWord word : beam.translations()) {
      for (long cept = open; cept != 0; cept = (cept - 1) & open) {
        Draft longer = edit.begin(prefix, prefix.size).put(word, cept).apply();
        if (word.accepts(cept) && longer.keepsOrder()) {
          best = Math.max(best, bestCompletion(longer, 0, beam));
        }
      }
    }
    return best;
  }
}
