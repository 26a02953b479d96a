package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a tiny random encoder, which knows a word only when it sees it again. */
class EncoderCommandsTest {
  private static final Path ENCODER = Path.of("../pretrained/src/test/resources/encoders/bert");

  @TempDir Path directory;

  @Test
  void anEncoderAloneAlignsChecksAndPairs() throws IOException {
    var files = new Workspace(directory);
    Path pairs = files.file("pairs.tsv", "old fresh bread\tfresh bread old\n");
    assertEquals(List.of("0-2 1-0 2-1"), Run.of("align", "-m", ENCODER, pairs).lines());
    JsonObject check = Run.of("check", "-m", ENCODER, pairs, "--format", "json").json().get(0);
    assertEquals(List.of("0-2 1-0 2-1"), Run.of("align", "-m", ENCODER, pairs, "--int8").lines());
    JsonObject rounded =
        Run.of("check", "-m", ENCODER, pairs, "--format", "json", "--int8").json().get(0);
    assertNotEquals(check, rounded);
    assertEquals(check.get("score").getAsDouble(), rounded.get("score").getAsDouble(), 0.02);
    assertEquals(3, check.getAsJsonArray("words").size());
    assertNotEquals("ok", check.get("status").getAsString(), "nobody calibrated this model");
    Path text = files.file("text.txt", "The old bridge was closed. She sells fresh bread.\n");
    assertEquals(2, Run.of("pair", text, text, "-m", ENCODER, "--format", "json").json().size());
    assertTrue(Run.of("info", ENCODER).out().contains("3 layers of width 24"));
  }

  @Test
  void whatAnEncoderCannotDoGetsOneLine() throws IOException {
    Path pairs = new Workspace(directory).file("pairs.tsv", "old\talte\n");
    Run.of("translate", "-m", ENCODER, pairs).assertFails(1, "encoder");
    Run.of("align", "-m", ENCODER, "--symmetrize", "union", pairs)
        .assertFails(1, "trained aligner");
    Run.of("align", "-m", ENCODER, "-m", ENCODER, pairs).assertFails(2, "exactly one");
    Run.of("check", "-m", directory, pairs).assertFails(1, "config.json");
  }

  @Test
  void besideATrainedModelEachAddsWhatItKnowsInEitherOrder() throws IOException {
    var files = new Workspace(directory);
    Path corpus = files.file("corpus.tsv", "x y\tp q\nx z\tp r\ny z\tq r\n".repeat(5));
    Path model = directory.resolve("aligner.taiyaku");
    Run.of("align", corpus, "-o", model, "--method", "ibm1").lines();
    Path pairs = files.file("pairs.tsv", "y fresh bread\tbread fresh q\n");
    List<String> both = Run.of("align", "-m", model, "-m", ENCODER, pairs).lines();
    assertEquals(List.of("0-2 1-1 2-0"), both);
    assertEquals(both, Run.of("align", "-m", ENCODER, "-m", model, pairs).lines());
    assertNotEquals(both, Run.of("align", "-m", model, pairs).lines());
    assertTrue(Run.of("align", "-m", model, pairs, "--int8").err().contains("not pretrained"));
  }
}
