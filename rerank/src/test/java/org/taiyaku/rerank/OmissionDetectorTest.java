package org.taiyaku.rerank;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.Workers.CALLER;
import static org.taiyaku.rerank.ToyLanguage.ALIGNER;
import static org.taiyaku.rerank.ToyLanguage.TRANSLATOR;
import static org.taiyaku.rerank.ToyLanguage.corpus;
import static org.taiyaku.rerank.ToyLanguage.omit;
import static org.taiyaku.rerank.ToyLanguage.pair;
import static org.taiyaku.rerank.ToyLanguage.translate;
import static org.taiyaku.rerank.ToyLanguage.word;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;

class OmissionDetectorTest {
  private static final Models LEXICAL = Models.NONE.withLexical(ALIGNER);
  private static final Models ALL =
      LEXICAL.withForward(TRANSLATOR).withBackward(TRANSLATOR).withReranker(new Reranker(0.5, 2));
  private static final List<SentencePair> TRAINING = corpus(300, 1);
  private static final List<SentencePair> DEVELOPMENT = corpus(30, 2);
  private static final List<SentencePair> NEW = corpus(20, 3);
  private static final OmissionDetector DETECTOR =
      OmissionDetector.fit(ALL, TRAINING, DEVELOPMENT, 1, CALLER);

  private static Omissions detect(SentencePair pair, Score score) {
    return DETECTOR.detect(ALL, List.of(pair), score, CALLER).get(0);
  }

  private static List<Integer> omitted(Omissions found) {
    return IntStream.range(0, found.size()).filter(found::omitted).boxed().toList();
  }

  private static List<Double> numbers(Omissions found) {
    var numbers = new ArrayList<>(List.of(found.score(), found.threshold()));
    IntStream.range(0, found.size()).forEach(j -> numbers.add(found.wordScore(j)));
    return numbers;
  }

  private static List<List<Double>> numbers(List<Omissions> found) {
    return found.stream().map(OmissionDetectorTest::numbers).toList();
  }

  @Test
  void everyScoreMarksTheOmittedWordAndNoOther() {
    for (Score score : Score.values()) {
      for (SentencePair pair : NEW) {
        assertEquals(List.of(3), omitted(detect(omit(pair, 3), score)), score + " " + pair);
        assertFalse(detect(pair, score).flagged(), score + " " + pair);
      }
    }
  }

  @Test
  void thePapersScoresMatchAWorkedExample() {
    SentencePair pair = omit(NEW.get(0), 2);
    double atn = -Math.log(0.05 + 1e-6);
    double atnRatio = atn + Math.log(0.8 + 1e-6);
    assertEquals(atn, detect(pair, Score.ATN_P).wordScore(2), 1e-9);
    assertEquals(atnRatio, detect(pair, Score.ATN_R).wordScore(2), 1e-9);
    assertEquals(Math.log(1000), detect(pair, Score.BT_P).wordScore(2), 1e-9);
    assertEquals(Math.log(500), detect(pair, Score.BT_R).wordScore(2), 1e-9);
    assertEquals(0.5 * atnRatio + 2 * Math.log(500), detect(pair, Score.ATN_BT).score(), 1e-9);
    // No translation has the particle: it is high by BT-P, nothing by the ratio, and not content.
    assertEquals(Math.log(1000), detect(pair, Score.BT_P).wordScore(1), 1e-9);
    assertEquals(0, detect(pair, Score.BT_R).wordScore(1));
    assertFalse(detect(pair, Score.BT_P).isContent(1));
  }

  @Test
  void aScoreNeedsOnlyTheModelsThatItNames() {
    List<SentencePair> pairs = List.of(omit(NEW.get(0), 2));
    for (Score score : Score.values()) {
      var few =
          new Models(
              score.usesForward() ? TRANSLATOR : null,
              score.usesBackward() ? TRANSLATOR : null,
              ALL.reranker(),
              score.usesAligner() ? ALIGNER : null,
              ALL.target());
      assertEquals(
          numbers(DETECTOR.detect(ALL, pairs, score, CALLER)),
          numbers(DETECTOR.detect(few, pairs, score, CALLER)));
      assertThrows(
          IllegalArgumentException.class, () -> DETECTOR.detect(Models.NONE, pairs, score, CALLER));
    }
  }

  @Test
  void translatorsAloneAreEnoughForTheBestScore() {
    Models neural = Models.NONE.withForward(TRANSLATOR).withBackward(TRANSLATOR);
    var detector = OmissionDetector.fit(neural, TRAINING, DEVELOPMENT, 1, CALLER);
    var found =
        detector.detect(neural, List.of(NEW.get(0), omit(NEW.get(0), 3)), Score.BEST, CALLER);
    assertEquals(List.of(), omitted(found.get(0)));
    assertEquals(List.of(3), omitted(found.get(1)));
  }

  @Test
  void theNetworksDoNotVouchForTheirTrainingPairs() {
    SentencePair seen = TRAINING.get(5);
    assertTrue(detect(seen, Score.BEST).seenInTraining());
    assertEquals(numbers(detect(seen, Score.LEXICAL)), numbers(detect(seen, Score.BEST)));
    assertFalse(detect(NEW.get(0), Score.BEST).seenInTraining());
    assertNotEquals(
        numbers(detect(NEW.get(0), Score.LEXICAL)), numbers(detect(NEW.get(0), Score.BEST)));
  }

  @Test
  void anOmissionThatACorpusRepeatsIsStillFound() {
    var pairs = new ArrayList<>(TRAINING);
    pairs.addAll(Collections.nCopies(100, omit(NEW.get(0), 3)));
    pairs.add(SentencePair.ofTokens("", ""));
    List<Omissions> found =
        OmissionDetector.fit(LEXICAL, pairs, List.of(), 1, CALLER)
            .detect(LEXICAL, pairs, Score.BEST, CALLER);
    for (int n = 0; n < pairs.size(); n++) {
      assertEquals(n >= 300 && n < 400 ? List.of(3) : List.of(), omitted(found.get(n)));
    }
  }

  @Test
  void takingAWordFromTheTranslationNeverLowersTheEvidenceAgainstAnyOfTheSource() {
    for (SentencePair pair : NEW) {
      var both = DETECTOR.match(ALL, List.of(List.of(pair), List.of(omit(pair, 3))), CALLER);
      double[] before = both.get(0).source().unmatched();
      double[] after = both.get(1).source().unmatched();
      assertTrue(before[3] < 0 && after[3] > 2, before[3] + " and " + after[3]);
      assertTrue(IntStream.range(0, before.length).allMatch(j -> after[j] >= before[j]));
    }
  }

  @Test
  void aTranslatorWithNoAttentionServes() {
    var blind =
        new Translator() {
          @Override
          public List<List<Hypothesis>> translate(
              List<List<String>> sources, int beam, Workers workers) {
            return TRANSLATOR.translate(sources, beam, workers).stream()
                .map(this::blinded)
                .toList();
          }

          @Override
          public List<Hypothesis> score(
              List<List<String>> sources, List<List<String>> targets, Workers workers) {
            return blinded(TRANSLATOR.score(sources, targets, workers));
          }

          private List<Hypothesis> blinded(List<Hypothesis> list) {
            return list.stream()
                .map(
                    h ->
                        new Hypothesis(
                            h.words(),
                            h.logProbability(),
                            h.wordLogProbabilities(),
                            new double[0],
                            false))
                .toList();
          }
        };
    Models models = Models.NONE.withForward(blind).withBackward(blind);
    var detector = OmissionDetector.fit(models, TRAINING, DEVELOPMENT, 1, CALLER);
    assertEquals(
        List.of(3),
        omitted(detector.detect(models, List.of(omit(NEW.get(0), 3)), Score.BEST, CALLER).get(0)));
  }

  @Test
  void resultsDependOnNeitherTheBatchNorTheThreadsNorSaving() {
    var pairs = new ArrayList<>(NEW);
    pairs.addAll(List.of(TRAINING.get(0), SentencePair.ofTokens("", "x"), omit(NEW.get(1), 0)));
    try (var workers = new Workers(3, Progress.NONE)) {
      var again = OmissionDetector.fit(ALL, TRAINING, DEVELOPMENT, 1, workers);
      var loaded = ModelFile.EMPTY.with("d", again::write).parse("d", OmissionDetector::read);
      for (Score score : Score.values()) {
        assertEquals(
            numbers(pairs.stream().map(pair -> detect(pair, score)).toList()),
            numbers(loaded.detect(ALL, pairs, score, workers)));
      }
    }
  }

  @Test
  void anEmptyTranslationHasScoresAndOmitsEverything() {
    SentencePair pair = pair(NEW.get(0).source().words(), List.of());
    for (Score score : Score.values()) {
      Omissions found = detect(pair, score);
      assertEquals(pair.source().size(), omitted(found).size());
      assertTrue(found.wordScore(2) > detect(NEW.get(0), score).wordScore(2), score.toString());
      assertTrue(numbers(found).stream().allMatch(Double::isFinite));
    }
  }

  @Test
  void aThresholdMovesTheFlagsAndNotTheScores() {
    Omissions complete = detect(NEW.get(0), Score.BEST);
    assertTrue(complete.withThreshold(complete.score()).flagged());
    assertEquals(1, omitted(complete.withThreshold(complete.score())).size());
    assertEquals(complete.size() - 2, omitted(complete.withThreshold(0)).size());
    assertEquals(List.of(), omitted(detect(omit(NEW.get(0), 3), Score.BEST).withThreshold(1.01)));
  }

  @Test
  void japaneseContentWordsHoldMoreThanHiragana() {
    Omissions found = detect(SentencePair.ofTokens("猫 が ２ 匹 テレビ を 見る ねー OK 。", "x"), Score.BT_P);
    assertEquals(
        List.of(0, 2, 3, 4, 6, 8),
        IntStream.range(0, found.size()).filter(found::isContent).boxed().toList());
  }

  @Test
  void aThousandWordsAreCheckedAndMoreAreNot() {
    var source = new ArrayList<>(IntStream.range(0, 1000).mapToObj(n -> word(n % 59)).toList());
    source.set(500, word(59));
    SentencePair longest = omit(pair(source, translate(source)), 500);
    source.add(word(0));
    var found = DETECTOR.detect(ALL, List.of(pair(source, source), longest), Score.BEST, CALLER);
    assertFalse(found.get(0).checked() || found.get(0).flagged());
    assertEquals(1001, found.get(0).size());
    Omissions checked = found.get(1);
    assertTrue(checked.checked() && numbers(checked).stream().allMatch(p -> p >= 0 && p <= 1));
    assertTrue(
        IntStream.range(0, 1000)
            .allMatch(j -> j == 500 || checked.wordScore(j) < checked.wordScore(500)));
  }

  @Test
  void tinyCorporaGiveProbabilities() {
    var odd = List.of(SentencePair.ofTokens("a", "n"), SentencePair.ofTokens(".", "."));
    for (var training : List.of(TRAINING.subList(0, 2), odd, List.<SentencePair>of())) {
      var fitted = OmissionDetector.fit(ALL, training, List.of(), 1, CALLER);
      var detector = ModelFile.EMPTY.with("d", fitted::write).parse("d", OmissionDetector::read);
      for (var pairs : List.of(training, NEW)) {
        for (Omissions found : detector.detect(ALL, pairs, Score.BEST, CALLER)) {
          assertTrue(numbers(found).stream().allMatch(p -> p >= 0 && p <= 1), found.toString());
          assertFalse(found.flagged(), "nothing is known, so nothing is claimed: " + found);
        }
      }
    }
  }
}
