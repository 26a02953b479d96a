package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;

/** Maintaining a memory from the command line, and losing none of it. The text is model-written. */
class MemoryCommandsTest {
  private static final String TMX =
      """
      <tmx version="1.4"><header srclang="en"/><body>
      <tu tuid="t1" changeid="reviewer" changedate="20240517T093000Z">
        <tuv xml:lang="en"><seg>The printer is busy</seg></tuv>
        <tuv xml:lang="de"><seg>Der Drucker ist beschäftigt</seg></tuv></tu>
      <tu><tuv xml:lang="en"><seg>Choose a printer</seg></tuv>
        <tuv xml:lang="de"><seg>Drucker wählen</seg></tuv></tu>
      <tu><tuv xml:lang="en"><seg>Save all</seg></tuv>
        <tuv xml:lang="de"><seg>Alles speichern</seg></tuv></tu>
      </body></tmx>
      """;
  private static final String FRENCH =
      "msgid \"\"\nmsgstr \"Language: fr\\n\"\n\nmsgid \"Save all\"\nmsgstr \"%s\"\n";

  private static byte[] trained = new byte[0];

  private Workspace files = new Workspace(Path.of(""));
  private Path corpus = Path.of("");
  private Path model = Path.of("");

  @BeforeAll
  static void trainOnce(@TempDir Path directory) throws IOException {
    Path model = directory.resolve("model");
    train(new Workspace(directory).file("memory.tmx", TMX), model).lines();
    trained = Files.readAllBytes(model);
  }

  @BeforeEach
  void copy(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    corpus = files.file("memory.tmx", TMX);
    model = files.file("model", trained);
  }

  private static Run train(Object corpus, Path output, Object... more) {
    return Run.of(
        "train", corpus, "-o", output, "--engine", "statistical", "--threads", 1, List.of(more));
  }

  private Run change(String command, String pairs, Object... more) throws IOException {
    Run run = Run.of(command, "-m", model, files.file("pairs.tsv", pairs), List.of(more));
    run.lines();
    return run;
  }

  private List<String> search(String text, Object... more) {
    return Run.withInput(text, false, "search", "-m", model, List.of(more)).lines();
  }

  private String translate(String text) {
    return Run.withInput(text, false, "translate", "-m", model).lines().get(0);
  }

  private List<String> stored() throws IOException {
    return Taiyaku.load(model).memory().entries().stream().map(Segment::target).toList();
  }

  @Test
  void aSearchFoldsCaseShowsMetadataAndOmitsWhatIsUnrelated() {
    assertEquals(
        List.of(
            "THE PRINTER IS BUSY",
            "   99%  The printer is busy",
            "        Der Drucker ist beschäftigt",
            "        (id: t1; author: reviewer; date: 2024-05-17T09:30:00Z)",
            "        differs: [The printer is busy] -> [THE PRINTER IS BUSY]"),
        search("THE PRINTER IS BUSY", "--min-score", 50));
    assertEquals(List.of("zebra"), search("zebra"));
    assertEquals(3, matches("zebra", "--min-score", 0).size());
    assertEquals("reviewer", matches("The printer is idle").get(0).get("author").getAsString());
    assertEquals(
        List.of("Choose a printer", "The printer is busy"),
        matches("drucker", "--concordance").stream()
            .map(m -> m.get("source").getAsString())
            .toList());
  }

  private List<JsonObject> matches(String text, Object... more) {
    return Run.withInput(text, false, "search", "-m", model, "--format", "json", List.of(more))
        .json()
        .get(0)
        .getAsJsonArray("matches")
        .asList()
        .stream()
        .map(match -> match.getAsJsonObject())
        .toList();
  }

  @Test
  void correctionsAreStoredOnceRankFirstAndCanBeTakenBack() throws IOException {
    change("add", "Save all\tAlle sichern\n");
    change("add", "Save all\tAlles sichern\n");
    change("add", "Save all\tAlles sichern\n");
    assertEquals(
        List.of("Alles speichern", "Alle sichern", "Alles sichern"), stored().subList(2, 5));
    assertEquals(5, stored().size());
    assertEquals(
        List.of("        Alles sichern", "        (correction)"),
        search("Save all", "--top", 1).subList(2, 4));
    assertTrue(change("remove", "Save all\tAlles sichern\n").err().contains("Removed 1;"));
    assertEquals("Alle sichern", translate("Save all"));
    change("add", "Save all\tSichern\n", "--replace");
    assertEquals(List.of("Der Drucker ist beschäftigt", "Drucker wählen", "Sichern"), stored());
  }

  @Test
  void removingTakesOnlyWhatIsNamedAndTheTextLeavesTheFile() throws IOException {
    String unclear = "Choose a printer\t\nSave all\tsomething else\n";
    assertTrue(change("remove", unclear).err().contains("nothing was removed"));
    assertArrayEquals(trained, Files.readAllBytes(model));
    change("remove", unclear, "--any-translation");
    assertEquals(List.of("Der Drucker ist beschäftigt"), stored());
    assertFalse(Files.readString(model, ISO_8859_1).contains("Alles speichern"));
    Run.of("remove", "-m", model, corpus).assertFails(1, "every pair");
  }

  @Test
  void everyEngineWorksWhenNoTrainedPairIsLeft() throws IOException {
    change("add", "Close all\tAlles schließen\n");
    Run.of("remove", "-m", model, corpus).lines();
    for (var engine : Taiyaku.load(model).engines()) {
      var run = Run.withInput("Close all 5", false, "translate", "-m", model, "--engine", engine);
      assertTrue(run.lines().get(0).contains("schließen"), engine + ": " + run);
    }
  }

  @Test
  void anotherLanguageIsRefusedByName() throws IOException {
    Path translated = files.file("fr.po", FRENCH.formatted("Tout enregistrer"));
    Path empty = files.file("empty.po", FRENCH.formatted(""));
    Path output = files.directory().resolve("out.po");
    Path plain = files.file("plain.tsv", "Save all\tTout enregistrer\n");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("add", translated),
            List.of("add", plain, "--to", "fr"),
            List.of("remove", translated),
            List.of("check", translated),
            List.of("translate", empty, "-o", output))) {
      Run run = Run.of(command, "-q", "-m", model);
      run.assertFails(
          1, "into French (fr), but the model translates from English (en) into German");
    }
    assertFalse(Files.exists(output));
    assertArrayEquals(trained, Files.readAllBytes(model));
  }

  @Test
  void trainingAgainKeepsCorrectionsOrIsRefused() throws IOException {
    change("add", "Save all\tAlles sichern\n");
    byte[] corrected = Files.readAllBytes(model);
    Path english = files.file("a", "Open it\n");
    Path german = files.file("b", "Öffne es\n");
    train(files.file("fr.po", FRENCH.formatted("Tout")), model).assertFails(1, "into French");
    train(List.of(english, german), model).assertFails(1, "an unknown language");
    Run.of("train", corpus, "-o", model, "--engine", "neural").assertFails(1, "--force");
    assertArrayEquals(corrected, Files.readAllBytes(model));

    Run again = train(List.of(english, german), model, "--from", "en", "--to", "de-AT");
    assertTrue(again.err().contains("Kept the older model's 1 correction."), again.err());
    assertFalse(again.err().contains("choose nothing"), again.err());
    assertEquals(List.of("Öffne es", "Alles sichern"), stored());
    assertEquals("de-AT", Taiyaku.load(model).info().get("target language"));
    train(List.of(english, german), model, "--force").lines();
    assertEquals(List.of("Öffne es"), stored());
  }

  /** The corpus is a pipe, so training has begun by the time that it is opened for writing. */
  @ParameterizedTest
  @ValueSource(strings = {"de", "fr"})
  @DisabledOnOs(OS.WINDOWS)
  void aCorrectionThatComesDuringTrainingIsNotLost(String language) throws Exception {
    Path pipe = files.directory().resolve("pipe.tsv");
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    var training = CompletableFuture.supplyAsync(() -> train(pipe, model, "--to", language));
    try (var out = Files.newBufferedWriter(pipe)) {
      change("add", "Save all\tAlles sichern\n");
      out.write("Go\tHop\n");
    }
    Run run = training.get();
    assertEquals("Alles sichern", translate("Save all"));
    if (language.equals("de")) {
      assertEquals(List.of("Hop", "Alles sichern"), stored());
    } else {
      assertEquals(1, run.exit());
      Path beside = Path.of(run.err().substring(run.err().indexOf("it is in ") + 9).strip());
      assertEquals("Hop", Taiyaku.load(beside).translate("Go").text());
    }
  }

  @Test
  void anOutputThatHoldsWorkIsReplacedOnlyByForce() throws IOException {
    Path finished = files.file("de.po", FRENCH.formatted("Alles sichern").replace("fr", "de"));
    Path empty = files.file("empty.po", FRENCH.formatted("").replace("fr", "de"));
    Path table = files.file("other.tsv", "Quit\tBeenden\n");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("translate", "-q", "-m", model, empty, "-o", finished),
            List.of("export", "-m", model, "-o", table),
            List.of("align", corpus, "-o", model),
            List.of("align", corpus, "--method", "ibm1", "-o", model))) {
      Path output = (Path) command.get(command.size() - 1);
      byte[] before = Files.readAllBytes(output);
      Run.of(command).assertFails(1, "--force");
      assertArrayEquals(before, Files.readAllBytes(output));
      Run.of(command, "--force").lines();
      assertFalse(Arrays.equals(before, Files.readAllBytes(output)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"train --engine statistical", "align --method ibm1"})
  void aFileThatIsNoModelIsKeptUnlessItIsEmpty(String words) throws IOException {
    List<Object> command = List.of(List.of(words.split(" ", -1)), corpus, "--threads", 1, "-o");
    Path notes = files.file("notes", "A week of work\n");
    Run.of(command, notes).assertFails(1, "--force");
    assertEquals("A week of work\n", Files.readString(notes));
    Run.of(command, notes, "--force").lines();
    Run.of("info", notes).lines();
    Run.of(command, files.file("reserved", "")).lines();
  }

  @Test
  void anExportCanBeRepeated() throws IOException {
    Path output = files.directory().resolve("backup.XLF");
    Run.of("export", "-m", model, "-o", output).lines();
    change("add", "Save all\tAlles sichern\n");
    Run.of("export", "-m", model, "-o", output).lines();
    assertEquals(stored(), Corpus.of(output).readAll().stream().map(Segment::target).toList());
    Run.of("export", "-m", model, "-o", output, "--to", "fr").assertFails(1, "French");
    Run.of("export", "-m", model, "-o", output + ".doc").assertFails(1, ".tmx");
  }

  private static Path withMode(Path file, String mode) throws IOException {
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void noOutputIsMoreReadableThanItsInputs() throws IOException {
    Path secret = withMode(files.file("secret.tsv", "Sell it\tVerkaufen\n"), "rw-------");
    String catalogue = FRENCH.formatted("").replace("fr", "de");
    Path open = withMode(files.file("open.po", catalogue), "rw-r--r--");
    Path closed = withMode(files.file("closed.po", catalogue), "rw-------");
    Path in = files.directory();
    withMode(model, "rw-r--r--");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("train", secret, "--engine", "statistical", "-o", in.resolve("trained")),
            List.of("align", secret, "--method", "ibm1", "-o", in.resolve("aligner")),
            List.of("translate", "-m", model, closed, "-o", in.resolve("first.po")),
            List.of("add", secret, "-m", model),
            List.of("translate", "-m", model, open, "-o", in.resolve("second.po")),
            List.of("export", "-m", model, "-o", in.resolve("export.tmx")))) {
      Run.of(command).lines();
      var mode = Files.getPosixFilePermissions((Path) command.get(command.size() - 1));
      assertEquals("rw-------", PosixFilePermissions.toString(mode), command.toString());
    }
    Run.of("add", "-m", withMode(model, "r--r--r--"), secret).assertFails(1, "read-only");
  }
}
