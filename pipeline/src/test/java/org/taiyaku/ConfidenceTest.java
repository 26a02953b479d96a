package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.confidence.Calibration;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.confidence.Signal;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

class ConfidenceTest {
  private static final String FOREIGN = "Swallow three capsules after breakfast.";

  private static Taiyaku saying(String text, double logProbability) {
    Translator.OfText engine =
        (requests, options, workers) -> {
          List<String> words = options.target().tokenize(text).words();
          double[] each = words.stream().mapToDouble(word -> logProbability).toArray();
          return List.of(List.of(new Hypothesis(words, 0, each, new double[0], false)));
        };
    return Taiyaku.of(engine);
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO", "RETRIEVAL"})
  void foreignTextGetsALowConfidenceAndItsWordsAreNamed(Engine engine) {
    List<Translation> both =
        Toy.MODEL.translate(
            List.of(FOREIGN, Toy.UNSEEN.get(0).source()),
            TranslateOptions.DEFAULT.withEngine(engine),
            Workers.CALLER);
    assertTrue(
        both.get(0).confidence() < 0.2 && both.get(1).confidence() > 0.4,
        both.get(0).confidence() + " " + both.get(1).confidence());
    assertEquals(
        List.of("Swallow", "three", "capsules", "after", "breakfast"), both.get(0).unknownWords());
    assertTrue(both.get(0).warnings().toString().contains("unknown words: Swallow three"));
    assertEquals(List.of(), both.get(1).unknownWords());
  }

  @Test
  void oneBadSentenceWithholdsItsTextAndAStoredOneNeverIs() {
    String stored = Toy.CORPUS.get(0).source();
    List<Translation> both =
        Toy.MODEL.translate(
            List.of(stored + " " + FOREIGN, stored),
            TranslateOptions.DEFAULT.withMinConfidence(0.3),
            Workers.CALLER);
    assertEquals(Translation.Status.WITHHELD, both.get(0).status());
    assertTrue(both.get(0).draft().isBlank());
    assertEquals(
        new Filler.Draft(Toy.CORPUS.get(0).target(), 1, 100, Filler.Draft.MEMORY),
        both.get(1).draft());
  }

  @Test
  void anAppsTranslatorIsJudgedByItsProbabilitiesOrElseByItsText() {
    String source = "The kettle is very hot.";
    String sound = "La bouilloire est très chaude.";
    assertTrue(
        saying(sound, -0.1).translate(source).confidence()
            > saying(sound, -2).translate(source).confidence() + 0.4);
    assertTrue(
        saying(sound, 0).translate(source).confidence()
            > saying(source, 0).translate(source).confidence() + 0.2);
  }

  @Test
  void aLostNegationOrNumberIsAWarningAndCapsTheConfidence() {
    Segment negated =
        Segment.of("The kettle is not hot.", "")
            .withMetadata(Segment.Metadata.NONE.withLanguages("en", "fr"));
    Translation reversed =
        saying("La bouilloire est chaude.", -0.01)
            .translateSegments(List.of(negated), TranslateOptions.DEFAULT, Workers.CALLER)
            .get(0);
    assertEquals(
        List.of("the meaning may be reversed: nothing translates 'not'"), reversed.warnings());
    assertEquals(0.5, reversed.confidence());
    assertTrue(
        saying("Attendez 60 minutes.", -0.01)
            .translate("Wait 30 minutes.")
            .warnings()
            .toString()
            .contains("30"));
  }

  @Test
  void theOffsetMakesTheMeanConfidenceTheShareOfCloseTranslations() {
    var even = new Estimate(Signal.Basis.MEMORY, Map.of(), 0, List.of());
    List<Boolean> close = IntStream.range(0, 1000).mapToObj(n -> n % 5 > 0).toList();
    assertEquals(
        0.8, Calibration.fit(Collections.nCopies(1000, even), close).confidence(even), 0.02);
    assertEquals(Calibration.NONE, Calibration.fit(List.of(), List.of()));
  }

  @Test
  void theOffsetDoesNotLiftForeignText() {
    var foreign = new Estimate(Signal.Basis.MEMORY, Map.of(Signal.BIAS, 0.6), 0, List.of());
    assertEquals(
        Calibration.NONE.confidence(foreign), new Calibration(2).confidence(foreign), 0.02);
  }
}
