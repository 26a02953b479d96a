package org.taiyaku.pretrained.encoder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.pretrained.encoder.TextEncoder.Readout;
import org.taiyaku.pretrained.encoder.Unmatched.SideFeature;
import org.taiyaku.pretrained.encoder.Unmatched.WordFeature;
import org.taiyaku.pretrained.pieces.PieceTokenizer;
import org.taiyaku.pretrained.pieces.TextPiece;

/** A random encoder knows no translations, but it does know a word when it sees it again. */
class MultilingualEncoderTest {
  private static final String WHOLE = "The old bridge was closed after the storm .";

  @TempDir Path directory;

  /** A tiny model with a calibration of its own. */
  private Path calibrated(String name, Pooling pooling) throws IOException {
    Path folder = Encoders.copy(name, directory);
    var words = new Coefficients<>(3, Map.of(WordFeature.LINKED, -8.0));
    var side =
        new Coefficients<>(
            -1, Map.of(SideFeature.WORST_STRETCH, 2.0, SideFeature.LENGTH_RATIO, 1.0));
    var own =
        new EncoderCalibration(
            "tiny",
            EncoderCalibration.fingerprintOf(Encoders.weights(folder)),
            new Readout(1, pooling, 40),
            new CosineScale(0.2, 0.9),
            words,
            side,
            side);
    Files.writeString(folder.resolve("taiyaku-calibration.json"), own.toJson());
    return folder;
  }

  private static List<String> linksOf(List<WordLink> links) {
    return links.stream().map(link -> link.source() + "-" + link.target()).toList();
  }

  @Test
  void linksFollowTheWordsAndLeaveTheRestAlone() throws IOException {
    PretrainedModel.Encoder model = Encoders.load(calibrated("bert", Pooling.TOP_MEAN));
    assertEquals(
        List.of("0-2", "1-0", "2-1"),
        linksOf(model.links(SentencePair.ofTokens("old fresh bread", "fresh bread old"))));
    assertEquals(List.of(), model.links(SentencePair.ofTokens("old", "")));
  }

  @Test
  void aWordMayChooseNoneAndNeighboursTellTwinsApart() {
    double[][] closeness = {{1, 0, 1, 0}, {0, 1, 0, 0}, {1, 0, 1, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}};
    SoftLinks links = SoftLinks.of(closeness);
    assertEquals(List.of("0-0", "1-1", "2-2", "3-3"), linksOf(links.likely()));
    assertEquals(links.strength(4, 1), links.reversed().strength(1, 4));
    // One pair alone: both chances are σ((0.5 − 0.1) / 0.12).
    assertEquals(
        1 / (1 + Math.exp(-0.4 / 0.12)), SoftLinks.of(new double[][] {{0.5}}).strength(0, 0), 1e-9);
  }

  @Test
  void whatIsCutIsOmittedAndTurnedRoundIsAdded() throws IOException {
    PretrainedModel.Encoder model = Encoders.load(calibrated("bert", Pooling.FIRST_PIECE));
    SentencePair cut = SentencePair.ofTokens(WHOLE, "The old bridge .");
    List<Completeness> scores =
        model.score(
            List.of(SentencePair.ofTokens(WHOLE, WHOLE), cut, cut.reversed()), Workers.CALLER);
    assertFlags(scores.get(0), false, false);
    assertFlags(scores.get(1), true, false);
    assertFlags(scores.get(2), false, true);
    assertTrue(
        scores.get(1).omission().words()[5] > 0.5 && scores.get(1).omission().words()[1] < 0.5);
    assertFalse(scores.get(1).omission().content()[8], "a full stop is not reported");
  }

  private static void assertFlags(Completeness found, boolean omission, boolean addition) {
    String scores = found.omission().score() + ", " + found.addition().score();
    assertTrue(found.judged());
    assertEquals(
        List.of(omission, addition),
        List.of(found.omission().score() >= 0.5, found.addition().score() >= 0.5),
        scores);
  }

  @Test
  void itDoesNotVouchForAScriptItCannotReadOrWithNoCalibration() throws IOException {
    Path folder = calibrated("bert", Pooling.TOP_MEAN);
    assertFalse(
        Encoders.load(folder)
            .score(List.of(SentencePair.ofTokens("ხიდი დაიკეტა", WHOLE)), Workers.CALLER)
            .get(0)
            .judged());
    PretrainedModel.Encoder unknown = Encoders.load(Encoders.RESOURCES.resolve("bert"));
    assertFalse(
        unknown
            .score(List.of(SentencePair.ofTokens(WHOLE, WHOLE)), Workers.CALLER)
            .get(0)
            .judged());
    Path other = Encoders.copy("xlm-r", directory);
    Files.copy(
        folder.resolve("taiyaku-calibration.json"), other.resolve("taiyaku-calibration.json"));
    assertThrows(InputException.class, () -> Encoders.load(other));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "xlm-r"})
  void aPairsScoresDependOnNeitherItsBatchNorHowAccentsAreStored(String name) throws IOException {
    PretrainedModel.Encoder model = Encoders.load(calibrated(name, Pooling.TOP_MEAN));
    List<SentencePair> batch =
        IntStream.range(0, 30)
            .mapToObj(k -> SentencePair.ofTokens(WHOLE + " old".repeat(k), "Die alte Brücke"))
            .toList();
    Completeness alone =
        model
            .score(
                List.of(
                    SentencePair.ofTokens(batch.get(17).source().text(), "Die  alte Bru\u0308cke")),
                Workers.CALLER)
            .get(0);
    try (var workers = new Workers(3, Progress.NONE)) {
      Completeness among = model.score(batch, workers).get(17);
      assertArrayEquals(alone.omission().words(), among.omission().words());
      assertEquals(alone.addition().score(), among.addition().score());
    }
  }

  @Test
  void longTextIsCutAtSentencesAndNothingIsLost() throws IOException {
    Path folder = calibrated("bert", Pooling.TOP_MEAN);
    PieceTokenizer tokenizer = PieceTokenizer.read(folder.resolve("tokenizer.json"));
    Sentence text =
        Sentence.ofTokens((WHOLE + " ").repeat(9) + "bridge ".repeat(30) + "e".repeat(70));
    var cut = new CutText(text, tokenizer);
    List<List<TextPiece>> windows = cut.windows(38);
    assertEquals(cut.pieces(), windows.stream().flatMap(List::stream).toList());
    assertTrue(windows.stream().allMatch(window -> window.size() <= 38));
    assertEquals(".", tokenizer.spelling(windows.get(0).get(windows.get(0).size() - 1).id()));

    SentencePair lateLoss =
        SentencePair.ofTokens(
            (WHOLE + " ").repeat(9) + "She sells fresh bread", (WHOLE + " ").repeat(9));
    double[] words =
        Encoders.load(folder).score(List.of(lateLoss), Workers.CALLER).get(0).omission().words();
    assertTrue(words[words.length - 2] > 0.5, "the loss lies far past the window");
  }

  @Test
  void sentenceVectorsHaveLengthOne() throws IOException {
    PretrainedModel.Encoder model = Encoders.load(calibrated("xlm-r", Pooling.WORD_LAYER_MEAN));
    List<Sentence> texts =
        List.of(
            Sentence.ofTokens(""),
            Sentence.ofTokens("\u200b"),
            Sentence.ofTokens((WHOLE + " ").repeat(20)));
    for (float[] vector : model.embed(texts, Workers.CALLER)) {
      assertEquals(
          1, IntStream.range(0, vector.length).mapToDouble(u -> vector[u] * vector[u]).sum(), 1e-5);
    }
  }

  @Tag("pretrained")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sentence-transformers/LaBSE",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "google-bert/bert-base-multilingual-cased",
        "FacebookAI/xlm-roberta-base"
      })
  void aRealModelIsRecognisedAndCrossesLanguages(String name) throws IOException {
    PretrainedModel.Encoder model = Encoders.load(Encoders.fetched(name));
    String source =
        "The tenant must pay the rent before the third day of each month , and may keep no pets in the flat .";
    String half = "Der Mieter muss die Miete vor dem dritten Tag jedes Monats zahlen";
    SentencePair whole =
        SentencePair.ofTokens(source, half + " und darf in der Wohnung keine Haustiere halten .");
    List<Completeness> scores =
        model.score(List.of(whole, SentencePair.ofTokens(source, half + " .")), Workers.CALLER);
    assertFlags(scores.get(0), false, false);
    assertTrue(scores.get(1).omission().score() > 5 * scores.get(0).omission().score());
    if (name.endsWith("LaBSE")) {
      assertFlags(scores.get(1), true, false);
    }
    assertTrue(linksOf(model.links(whole)).containsAll(List.of("1-1", "8-7", "12-10")));
  }
}
