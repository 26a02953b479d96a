package org.taiyaku.pretrained.encoder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.Workers;
import org.taiyaku.pretrained.bert.Bert;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.pieces.PieceTokenizer;
import org.taiyaku.pretrained.pieces.TextPiece;

/**
 * Ids and hidden states against what {@code benchmarks/peers/encoders.py} recorded of transformers.
 */
class RecordedStatesTest {
  private static final class Line {
    String text;
    int[] ids;
    float[][] states;
  }

  /** Between them: both tokenisers, all three number types, and names with and without a prefix. */
  @ParameterizedTest
  @ValueSource(strings = {"bert", "bert-uncased", "xlm-r"})
  void tinyModels(String name) throws IOException {
    Path folder = Encoders.RESOURCES.resolve(name);
    compare(folder, folder.resolve("record.json"), 1e-4f);
  }

  /** The system property "records" may name a folder of longer records. */
  @Tag("pretrained")
  @ParameterizedTest
  @CsvSource({
    "sentence-transformers/LaBSE, labse",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, minilm",
    "google-bert/bert-base-multilingual-cased, mbert",
    "FacebookAI/xlm-roberta-base, xlm-r"
  })
  void realModels(String name, String record) throws IOException {
    Path records =
        Path.of(System.getProperty("records", Encoders.RESOURCES.resolve("real").toString()));
    compare(Encoders.fetched(name), records.resolve(record + ".json"), 1e-3f);
  }

  private static void compare(Path folder, Path record, float tolerance) throws IOException {
    List<Line> lines = List.of(new Gson().fromJson(Files.readString(record), Line[].class));
    PieceTokenizer tokenizer = PieceTokenizer.read(folder.resolve("tokenizer.json"));
    for (Line line : lines) {
      assertArrayEquals(line.ids, tokenizer.framed(tokenizer.cut(line.text)), line.text);
    }
    List<Line> encoded = lines.stream().filter(line -> line.states != null).toList();
    assertFalse(encoded.isEmpty());
    List<int[]> ids = encoded.stream().map(line -> line.ids).toList();
    BertWeights weights = Encoders.weights(folder);
    int top = weights.shape().layers();
    var bert = new Bert(weights, top, Workers.CALLER);
    List<float[][]> states = bert.start(ids).statesAt(top, Workers.CALLER);
    for (int t = 0; t < encoded.size(); t++) {
      for (int place = 0; place < ids.get(t).length; place++) {
        float[] expected = encoded.get(t).states[place];
        assertArrayEquals(
            expected, Arrays.copyOf(states.get(t)[place], expected.length), tolerance);
      }
    }
    float[][] firsts = bert.start(ids.subList(1, 3)).firstStatesAt(top, Workers.CALLER);
    assertArrayEquals(
        states.get(2)[0], firsts[1], "neither the shortcut nor the batch changes a bit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert-uncased", "xlm-r"})
  void offsetsPointIntoTheTextAsItWasGiven(String name) {
    String text = " \u200bthe  Bru\u0308cke 𠮷 old";
    List<TextPiece> pieces = tokenizerOf(name).cut(text);
    var covered = new StringBuilder(" ".repeat(text.length()));
    for (TextPiece piece : pieces) {
      covered.replace(piece.start(), piece.end(), text.substring(piece.start(), piece.end()));
    }
    assertEquals(
        "the Brucke 𠮷 old",
        covered.toString().replaceAll("\\p{M}|(?<=u) ", "").replaceAll(" +", " ").strip());
    assertEquals(text.length(), pieces.get(pieces.size() - 1).end());
  }

  @Test
  void textCannotSpellAControlPiece() {
    assertFalse(
        tokenizerOf("bert").cut("the [SEP] old").stream().anyMatch(piece -> piece.id() == 3));
    assertFalse(tokenizerOf("xlm-r").cut("<s>old</s>").stream().anyMatch(piece -> piece.id() < 3));
  }

  private static PieceTokenizer tokenizerOf(String name) {
    return PieceTokenizer.read(Encoders.RESOURCES.resolve(name).resolve("tokenizer.json"));
  }
}
