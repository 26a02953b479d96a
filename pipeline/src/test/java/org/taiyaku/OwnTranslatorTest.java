package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.nmt.NeuralOptions;

class OwnTranslatorTest {
  /** Has no attention, and spaces its own text. */
  private static final Translator.OfText SHOUTING =
      (requests, options, workers) ->
          requests.stream()
              .map(request -> request.source().text().toUpperCase(Locale.ROOT))
              .map(text -> List.of(Hypothesis.of(options.target().tokenize(text), 0)))
              .toList();

  @Test
  void anAppsTranslatorNeedsNoTrainingAndKeepsItsSpacing() {
    assertEquals(
        "ONE ,TWO  THREE. FOUR !",
        Taiyaku.of(SHOUTING).translate("One ,two  three. Four !").text());
  }

  @Test
  void theMemoryAnswersFirstAndTheTranslatorIsNotSaved() throws IOException {
    Taiyaku model = Toy.MODEL.withTranslator(SHOUTING);
    assertEquals("A FOX", model.translate("a fox").text());
    assertEquals(Toy.CORPUS.get(0).target(), model.translate(Toy.CORPUS.get(0).source()).text());
    var out = new ByteArrayOutputStream();
    model.save(out);
    assertEquals(
        Toy.MODEL.info(),
        Taiyaku.load(new ByteArrayInputStream(out.toByteArray())).preload().info());
  }

  @Test
  void aBrokenFormatStringGoesLastInAnyList() {
    var broken = new Alternative("Il voit un livre.", 0);
    var intact = new Alternative("%s voit un livre.", -50);
    assertEquals(
        intact.text(), Toy.MODEL.rerank("%s sees a book.", List.of(broken, intact)).get(0).text());
    Translator.OfText engine =
        (requests, options, workers) ->
            List.of(
                Stream.of(broken, intact)
                    .map(
                        each -> Hypothesis.of(options.target().tokenize(each.text()), each.score()))
                    .toList());
    assertEquals(intact.text(), Taiyaku.of(engine).translate("%s sees a book.").text());
  }

  @Test
  void optionsAreValuesAndTheBeamLeavesTheFallbackOn() {
    assertEquals(TranslateOptions.DEFAULT.withBeam(3), TranslateOptions.DEFAULT.withBeam(3));
    assertNotEquals(TranslateOptions.DEFAULT.withBeam(3), TranslateOptions.DEFAULT.withBeam(4));
    assertTrue(TranslateOptions.DEFAULT.withBeam(3).usesFallback());
    assertEquals(
        TrainOptions.DEFAULT.withNeural(NeuralOptions.DEFAULT.withEpochs(2)),
        TrainOptions.DEFAULT.withNeural(NeuralOptions.DEFAULT.withEpochs(2)));
    assertNotEquals(TrainOptions.DEFAULT, TrainOptions.DEFAULT.withSeed(2));
  }
}
