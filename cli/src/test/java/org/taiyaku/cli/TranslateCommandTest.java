package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TranslateCommandTest {
  private static final String FOREIGN = "Bitte zweimal täglich einnehmen";

  @Test
  void foreignTextIsWarnedOfAndJsonNamesItsWords() {
    Run run =
        Run.withInput(
            FOREIGN + "\n", false, "translate", "-q", "-m", Shared.model(), "--format", "json");
    JsonObject json = run.json().get(0);
    assertTrue(json.get("confidence").getAsDouble() < 0.2, json.toString());
    assertEquals(4, json.getAsJsonArray("unknown_words").size());
    assertNotEquals("ok", json.get("status").getAsString());
    assertTrue(run.err().contains("unknown words: Bitte zweimal"), run.err());
  }

  @Test
  void aFilledEntrySaysWhereItCameFromAndAPoorOneStaysEmpty(@TempDir Path directory)
      throws IOException {
    var files = new Workspace(directory);
    String stored = Files.readAllLines(Shared.CORPUS).get(0);
    String entry = "msgid \"%s\"\nmsgstr \"\"\n\n";
    Path input =
        files.file(
            "in.po",
            entry.formatted(stored.substring(0, stored.indexOf('\t'))) + entry.formatted(FOREIGN));
    Path output = directory.resolve("out.po");
    Run run =
        Run.of("translate", "-m", Shared.model(), input, "-o", output, "--min-confidence", 0.3);
    assertEquals(List.of(), run.lines());
    String filled = Files.readString(output);
    assertTrue(filled.contains("confidence 1.00, match 100%, origin memory"), filled);
    assertTrue(filled.contains(entry.formatted(FOREIGN).strip()), filled);
    assertTrue(run.err().contains("Left 1 empty"), run.err());
    Run.of("translate", "-m", Shared.model(), input, "-o", output, "--min-confidence", 2)
        .assertFails(2, "from 0 to 1");
  }

  @Test
  void aGlossaryFileChangesATerm(@TempDir Path directory) throws IOException {
    Path glossary = new Workspace(directory).file("terms.csv", "京都,Miyako\n");
    String text =
        Run.withInput(
                Workspace.SOURCE + "\n",
                false,
                "translate",
                "-m",
                Shared.model(),
                "--glossary",
                glossary)
            .lines()
            .get(0);
    assertTrue(text.contains("Miyako") && !text.contains("Kyoto"), text);
  }
}
