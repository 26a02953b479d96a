package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands over the pretrained module's tiny models, whose weights are random. */
class PretrainedTranslatorTest {
  private static final Path MODELS = Path.of("../pretrained/src/test/resources/translation");
  private static final Path MARIAN = MODELS.resolve("marian");
  private static final Path T5 = MODELS.resolve("t5");

  private static Run translate(String text, Object... options) {
    return Run.withInput(text + "\n", false, "translate", "-q", "--threads", 1, List.of(options));
  }

  private static Path copy(Path model, Path to) throws IOException {
    Files.createDirectory(to);
    try (var files = Files.list(model)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(file.getFileName()));
      }
    }
    return to;
  }

  @Test
  void theTargetLanguageComesFromTheOptionOrTheFile(@TempDir Path folder) throws IOException {
    translate("Open it", "-m", T5).assertFails(Main.FAILED, "into de, fr, and one must be chosen");
    translate("Open it", "-m", MARIAN, "--to", "fr").assertFails(Main.FAILED, "not into French");
    String french = translate("Open %s now", "-m", T5, "--to", "fr").lines().get(0);
    assertNotEquals(french, translate("Open %s now", "-m", T5, "--to", "de").lines().get(0));
    assertEquals(2, french.split("%s", -1).length, french);

    Path po =
        Files.writeString(
            folder.resolve("in.po"),
            "msgid \"\"\nmsgstr \"Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\nmsgid \"Open %s now\"\nmsgstr \"\"\n");
    Path filled = folder.resolve("out.po");
    Run.of("translate", "-m", T5, po, "-o", filled).lines();
    assertTrue(
        Files.readString(filled).replace("\"\n\"", "").contains(french), Files.readString(filled));
  }

  @Test
  void theOppositeModelAndInt8TakePartInEveryCommand(@TempDir Path folder) throws IOException {
    Path back = copy(MARIAN, folder.resolve("back"));
    Files.writeString(
        back.resolve("tokenizer_config.json"),
        "{\"source_lang\": \"de\", \"target_lang\": \"en\"}");
    Path source = Files.writeString(folder.resolve("source"), "The cat sleeps\n");
    Path target = Files.writeString(folder.resolve("target"), "Die Katze\n");
    Path list =
        Files.writeString(
            folder.resolve("list"),
            "0 ||| Die Katze ||| ||| -1\n0 ||| Die Katze schläft ||| ||| -2\n");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("translate", source, "--nbest", 2),
            List.of("check", source, target),
            List.of("rerank", source, list))) {
      List<Object> alone = List.of(command, "-q", "--format", "json", "-m", MARIAN);
      assertNotEquals(Run.of(alone).json(), Run.of(alone, "--back", back).json());
      assertNotEquals(Run.of(alone).json(), Run.of(alone, "--int8").json());
      Run.of(alone, "--back", MARIAN).assertFails(Main.FAILED, "cannot translate back");
    }
    List<Object> byBt =
        List.of("check", "-q", source, target, "--format", "json", "-m", MARIAN, "--score", "bt-r");
    Run.of(byBt).assertFails(Main.FAILED, "needs a model of the opposite direction");
    assertEquals(1, Run.of(byBt, "--back", back).json().size());
  }

  @Test
  void aMemoryOverABaseLeadsItAndKnowsItsWeights(@TempDir Path folder) throws IOException {
    Path base = copy(MARIAN, folder.resolve("base"));
    Path corpus =
        Files.write(
            folder.resolve("pairs.tsv"),
            IntStream.range(2, 14)
                .mapToObj(
                    n ->
                        "We walk to the station in "
                            + n
                            + " minutes.\tWir gehen in "
                            + n
                            + " Minuten zum Bahnhof.")
                .toList());
    Path model = folder.resolve("mine.taiyaku");
    Run.of("train", "-q", "--threads", 1, corpus, "--base", base, "-o", model).lines();
    String unseen = "We walk to the station in 45 minutes.";
    assertEquals(
        "neural",
        translate(unseen, "-m", model, "--format", "json")
            .json()
            .get(0)
            .get("engine")
            .getAsString());
    assertTrue(
        translate(unseen, "-m", model, "--nbest", 8)
            .out()
            .contains("Wir gehen in 45 Minuten zum Bahnhof."));

    Run.of(
            "add",
            "-q",
            "-m",
            model,
            Files.writeString(folder.resolve("fix.tsv"), unseen + "\tEs ist zu weit.\n"))
        .lines();
    assertEquals(List.of("Es ist zu weit."), translate(unseen, "-m", model).lines());

    Path moved = Files.move(base, folder.resolve("moved"));
    translate(unseen, "-m", model).assertFails(Main.FAILED, "base is not there");
    assertEquals(1, translate(unseen, "-m", model, "--engine", "phrase").lines().size());
    assertEquals(1, translate(unseen, "-m", model, "--base", moved).lines().size());
    List<Object> scored = List.of("-m", model, "--base", moved, "--nbest", 2);
    assertNotEquals(
        translate("Open it", scored).out(), translate("Open it", scored, "--int8").out());
    translate(unseen, "-m", model, "--base", MODELS.resolve("marian-older"))
        .assertFails(Main.FAILED, "not the weights");
  }
}
