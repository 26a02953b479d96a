package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.Toy.MODEL;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.Translation.Status;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

class TaiyakuTest {
  private static final List<String> SOURCES = Toy.UNSEEN.stream().map(Segment::source).toList();
  private static final TranslateOptions NEURAL = TranslateOptions.DEFAULT.withEngine(Engine.NEURAL);

  private static Translation translate(String text, TranslateOptions options) {
    return MODEL.translate(List.of(text), options, Workers.CALLER).get(0);
  }

  private static byte[] bytes(Taiyaku model) throws IOException {
    var out = new ByteArrayOutputStream();
    model.save(out);
    return out.toByteArray();
  }

  private static Taiyaku reloaded(Taiyaku model) throws IOException {
    return Taiyaku.load(new ByteArrayInputStream(bytes(model)));
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "BEAM"})
  void unseenRawTextComesOutCasedAndSpaced(Engine engine) {
    TranslateOptions options = TranslateOptions.DEFAULT.withEngine(engine);
    long right =
        Toy.UNSEEN.stream()
            .filter(pair -> translate(pair.source(), options).text().equals(pair.target()))
            .count();
    assertTrue(right >= 36, right + " of 40");
  }

  @ParameterizedTest
  @EnumSource
  void everyLineHasItsRecordAndOnlyBlankOrRefusedOnesAreEmpty(Engine engine) {
    List<Translation> results =
        MODEL.translate(
            List.of("", "\u3000 ", "word ".repeat(1001), "猫 ☃ zzz", "<s> NULL ||| <unk>", "."),
            TranslateOptions.DEFAULT.withEngine(engine),
            Workers.CALLER);
    assertEquals(
        List.of(Status.BLANK, Status.BLANK, Status.REFUSED),
        results.stream().limit(3).map(Translation::status).toList());
    assertEquals(
        List.of(true, true, true, false, false, false),
        results.stream().map(t -> t.text().isEmpty()).toList());
    assertTrue(results.get(2).warnings().get(0).contains("1000 words"));
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE"})
  void eachSentenceOnALineIsTranslated(Engine engine) {
    List<Segment> three =
        Toy.UNSEEN.stream().filter(pair -> !pair.source().contains("%")).limit(3).toList();
    TranslateOptions options = TranslateOptions.DEFAULT.withEngine(engine).withNBest(3);
    Translation whole =
        translate(String.join(" ", three.stream().map(Segment::source).toList()), options);
    assertEquals(
        String.join(
            " ", three.stream().map(pair -> translate(pair.source(), options).text()).toList()),
        whole.text());
    assertEquals(
        whole.nBest().size(), whole.nBest().stream().map(Alternative::text).distinct().count());
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE"})
  void lineBreaksTabsAndEndsStayWhereTheyAre(Engine engine) {
    String text =
        "\nThe cat sees a red hat.\n  The dog hides a bag.\tThe baker buys a cake. The dog wants a book.\r\n";
    assertEquals(
        "\nLe chat voit un chapeau rouge.\n  Le chien cache un sac.\tLe boulanger achète un gâteau. Le chien veut un livre.\r\n",
        translate(text, TranslateOptions.DEFAULT.withEngine(engine)).text());
  }

  @Test
  void anExactMatchTakesTheInputsEndsUnlessTheyAreTheStoredOnes() {
    Taiyaku model = MODEL.add("Save\n", "Enregistrer \n").add("a\nb", "un\ndeux");
    assertEquals("Enregistrer \n", model.translate("Save\n").text());
    assertEquals(" Enregistrer", model.translate(" Save").text());
    assertEquals("un\ndeux", model.translate("a\nb").text());
  }

  @Test
  void aNumberKeepsItsSign() {
    assertTrue(
        translate("The cat sees -128 books.", TranslateOptions.DEFAULT.withEngine(Engine.EXAMPLE))
            .text()
            .contains("-128"));
  }

  @Test
  void theShortlistComesFromTheAlignersLinks() throws IOException {
    Model model = Model.of(ModelFile.read(new ByteArrayInputStream(bytes(MODEL)), "m"));
    assertEquals("couteau", model.get(Part.SHORTLIST).of("knife").get(0));
  }

  @Test
  void aShortlistSharesTheProbabilityAmongFewerWords() {
    // More words than the 500 commonest, which are always on the list.
    List<Segment> corpus =
        IntStream.range(0, 700)
            .mapToObj(n -> Segment.of(("s" + n + " ").repeat(4), ("t" + n + " ").repeat(4)))
            .toList();
    Taiyaku model =
        Toy.train(
                corpus,
                TrainOptions.DEFAULT
                    .withTokenized(true)
                    .withEngines(TrainOptions.Engines.NEURAL)
                    .withDevelopment(Corpus.of(corpus.subList(0, 2)))
                    .withNeural(NeuralOptions.DEFAULT.withSizes(8, 8, 8).withEpochs(1)))
            .withTokenized(true);
    ToDoubleFunction<TranslateOptions> scorePerWord =
        options -> {
          Alternative best =
              model
                  .translate(List.of("s1"), options.withBeam(1), Workers.CALLER)
                  .get(0)
                  .nBest()
                  .get(0);
          return best.score() / (1 + Sentence.ofTokens(best.text()).size());
        };
    assertTrue(
        scorePerWord.applyAsDouble(NEURAL.withShortlist(true))
            > scorePerWord.applyAsDouble(NEURAL) + 0.05);
  }

  @Test
  void aPlaceholderThatTheEngineLostIsPutBackAndReported() {
    Translation result =
        translate("The cat sees %d books.", TranslateOptions.DEFAULT.withEngine(Engine.RETRIEVAL));
    assertTrue(result.text().contains("%d"), result.text());
    assertTrue(result.warnings().toString().contains("put back: %d"), result.warnings().toString());
  }

  @Test
  void theMemoryHoldsTheWholeCorpusAndAnswersExactMatches() {
    assertEquals(Toy.CORPUS.size(), MODEL.memory().size(), "pairs that were set aside go back in");
    Translation stored = MODEL.translate(Toy.CORPUS.get(0).source());
    assertEquals(Status.EXACT_MATCH, stored.status());
    assertEquals(Toy.CORPUS.get(0).target(), stored.text());
    assertEquals(Status.TRANSLATED, translate(Toy.CORPUS.get(0).source(), NEURAL).status());
  }

  @Test
  void aCorrectionIsUsedAtOnceAndSurvivesSaving() throws IOException {
    String source = Toy.CORPUS.get(0).source();
    Taiyaku corrected = MODEL.add(source, "Voilà  tout !");
    assertEquals("Voilà  tout !", corrected.translate(source).text());
    assertEquals("Voilà  tout !", reloaded(corrected).translate(source).text());
    assertEquals(Toy.CORPUS.get(0).target(), MODEL.translate(source).text());
    assertEquals(100, corrected.search(source, 1).get(0).percent());
  }

  @ParameterizedTest
  @EnumSource(names = {"BEST", "LEXICAL", "BT_P", "BT_R", "ATN_BT"})
  void theDroppedWordScoresHighest(Score score) {
    String source = "My brother hides a heavy knife tonight.";
    List<Check> checks =
        MODEL.check(
            List.of(
                Segment.of("f", 1, "", source, "Mon frère cache un couteau ce soir."),
                Segment.of("f", 2, "", source, "Mon frère cache un couteau lourd ce soir.")),
            CheckOptions.DEFAULT.withScore(score),
            Workers.CALLER);
    assertEquals(
        "heavy",
        Collections.max(checks.get(0).words(), Comparator.comparingDouble(Check.Word::score))
            .text());
    assertTrue(checks.get(0).score() > checks.get(1).score());
  }

  @Test
  void wordsPointIntoTheUsersOwnText() {
    String source = Normalizer.normalize("😀 The  café\u00a0sees.", Normalizer.Form.NFD);
    Check check = MODEL.check(source, " ");
    assertEquals(Check.Status.UNTRANSLATED, check.status());
    assertEquals(List.of("😀", "The", "cafe\u0301", "sees", "."), check.omitted());
    check
        .words()
        .forEach(word -> assertEquals(word.text(), source.substring(word.start(), word.end())));
    assertEquals(
        List.of("😀", "The", "cafe\u0301", "sees."),
        MODEL.withTokenized(true).check(source, "").omitted());
  }

  @Test
  void rerankingPrefersTheCompleteCandidateWithOrWithoutANetwork() {
    String source = "The baker buys a red hat here.";
    var partial = new Alternative("Le boulanger achète un chapeau.", -1);
    var complete = new Alternative("Le boul@@ anger achète un chapeau rouge ici.", -1.2);
    Taiyaku statistical =
        Toy.train(Toy.CORPUS, Toy.OPTIONS.withEngines(TrainOptions.Engines.STATISTICAL));
    for (Taiyaku model : List.of(MODEL, statistical)) {
      assertEquals(complete.text(), model.rerank(source, List.of(partial, complete)).get(0).text());
    }
    assertEquals(
        List.of(List.of(partial, complete)),
        MODEL.rerank(
            List.of(source),
            List.of(List.of(partial, complete)),
            Reranker.Mode.NONE,
            Workers.CALLER));
    var refusal = assertThrows(InputException.class, () -> statistical.engine(NEURAL));
    assertEquals(InputException.Kind.MISSING_PART, refusal.kind());
  }

  @Test
  void sixteenThreadsOnAFreshlyLoadedModelGetTheSingleThreadedResults() throws IOException {
    Taiyaku loaded = reloaded(MODEL);
    try (var workers = new Workers(16, Progress.NONE)) {
      assertEquals(
          Toy.UNSEEN.stream().map(pair -> everything(MODEL, pair)).toList(),
          workers.map(Toy.UNSEEN, pair -> everything(loaded, pair)));
      assertEquals(
          SOURCES.stream().map(source -> translate(source, NEURAL)).toList(),
          loaded.translate(SOURCES, NEURAL, workers));
    }
    assertArrayEquals(bytes(MODEL), bytes(loaded), "parsing a model and saving it changes nothing");
  }

  private static List<Object> everything(Taiyaku model, Segment pair) {
    return List.of(
        model.translate(pair.source()),
        model.check(pair.source(), pair.target()),
        model.align(pair.source(), pair.target()));
  }

  @Test
  void twoPairsAreEnoughAndUnusableOnesAreReportedByLine() throws IOException {
    var warnings = new ArrayList<String>();
    var watcher =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void warn(String message) {
            warnings.add(message);
          }
        };
    Corpus corpus =
        Corpus.of(
            List.of("a cat", "a bird", "a dog", "x ".repeat(1001)),
            List.of("un chat", "", "un chien", "y"));
    Taiyaku tiny = reloaded(Taiyaku.train(corpus, Toy.OPTIONS, new Workers(1, watcher)));
    assertEquals(
        List.of(
            "corpus:2: skipped: the translation is empty",
            "corpus:4: skipped: a side has more than 1000 words",
            "skipped 2 of 4 pairs"),
        warnings);
    assertEquals("un chien", tiny.translate("a dog").text());
    assertFalse(tiny.translate(List.of("a fox"), NEURAL, Workers.CALLER).get(0).text().isEmpty());
    assertTrue(Double.isFinite(tiny.check("a fox", "un").score()));
  }
}
