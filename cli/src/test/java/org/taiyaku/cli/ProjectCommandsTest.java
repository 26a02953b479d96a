package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Taiyaku;

/** Directories and documents on the command line. */
class ProjectCommandsTest {
  private Workspace files;

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    files.file("en.json", "{\"a\": \"Open 3 files\",\n\"b\": \"Close the door\"}");
    files.file("de.json", "{\"a\": \"Öffne 4 Dateien\"}");
    files.file("fr.json", "{\"b\": \"Fermez la porte\",\n\"a\": \"Ouvrir 3 fichiers\"}");
  }

  @Test
  void aDirectoryIsCheckedLanguageByLanguage() {
    Run run = Run.of("check", files.directory(), "--fail-on", "number");
    assertEquals(3, run.exit(), run.err());
    assertTrue(run.out().contains("de.json:1 (a): number"), run.out());
    assertTrue(run.out().contains("en.json:2 (b) [de]: Close the door"), run.out());
    assertEquals(
        2, Run.of("check", files.directory(), "--to", "fr", "--format", "json").json().size());
  }

  @Test
  void aModelIsTrainedOnOneLanguageAndChecksOnlyThat() throws IOException {
    Path model = files.directory().resolve("model");
    Run.of("train", files.directory(), "-o", model, "--engine", "statistical")
        .assertFails(1, "it has de, fr; choose with --from and --to");
    Run.of("train", files.directory(), "-o", model, "--engine", "statistical", "--to", "fr")
        .lines();
    assertEquals("fr", Taiyaku.load(model).targetLanguage().tag());
    Run run = Run.of("check", files.directory(), "-m", model, "--format", "json");
    assertEquals(2, run.json().size());
    assertTrue(run.err().contains("the model is for French: de"), run.err());
  }

  @Test
  void aSentenceThatADocumentLacksIsFoundWithItsPlace() throws IOException {
    String last = "\n\nCall us on 555 0100.\n";
    Path english =
        files.file(
            "guide.md",
            "# Guide\n\nPress 1 to start.\n\nNever open the lid while the red lamp on the left side is lit."
                + last);
    Path german =
        files.file(
            "guide.de.md", "# Anleitung\n\nZum Starten 1 drücken.\n\nRufen Sie 555 0100 an.\n");
    for (Run run :
        List.of(Run.of("check", german), Run.of("check", english, german, "--documents"))) {
      assertTrue(run.out().contains(english + ":5 (missing after " + german + ":3)"), run.out());
    }
  }
}
