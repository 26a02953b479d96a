package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Taiyaku;
import org.taiyaku.check.CorpusNorms;

/** No argument is misread or silently ignored. */
class OptionsTest {
  private static final String HEADER =
      "msgid \"\"\nmsgstr \"Language: en\\nPlural-Forms: nplurals=2; plural=%s;\\n\"\n\n";

  private Workspace files;
  private Path ja;
  private Path en;
  private Path both;
  private Path model;

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    ja = files.file("c.ja-en.ja", "猫\n犬\n鳥\n");
    en = files.file("c.ja-en.en", "cat\ndog\nbird\n");
    both = files.file("both.txt", "魚\tfish\n馬\thorse\n");
    model = directory.resolve("model");
  }

  private Run train(Object... args) {
    var all = new ArrayList<Object>(List.of("train", "-q", "--engine", "statistical", "-o", model));
    all.addAll(List.of(args));
    return Run.of(all.toArray());
  }

  private List<String> pairCounts(Object... args) throws IOException {
    train(args).lines();
    Map<String, String> info = Taiyaku.load(model).info();
    return List.of(info.get("pairs"), info.get("development pairs"));
  }

  @Test
  void devTakesUpToTwoFiles() throws IOException {
    assertEquals(List.of("3 of 3", "2"), pairCounts(ja, en, "--dev", both));
    assertEquals(List.of("2 of 2", "3"), pairCounts("--dev", ja, en, both));
    assertEquals(List.of("2 of 2", "2"), pairCounts(both, "--dev", both));
    assertEquals(List.of("3 of 3", "3"), pairCounts("--dev", ja, en, ja, en));
    assertEquals(List.of("2 of 2", "3"), pairCounts(both, "--dev", ja, en));
    train("--dev", ja, en).assertFails(2, "CORPUS");
    train().assertFails(2, "CORPUS");
  }

  @Test
  void languagesThatContradictTheFileNamesAreRefused() {
    assertEquals("", train(ja, en, "--from", "ja", "--to", "en").err());
    train(en, ja, "--from", "ja", "--to", "en").assertFails(2, "give " + ja + " first");
    train(both, "--dev", en, ja, "--to", "EN").assertFails(2, "give " + ja + " first");
    Run.of("align", en, ja, "--from", "ja").assertFails(2, "first");
  }

  @Test
  void languagesThatChooseNothingAreReported() throws IOException {
    Path bars = files.file("bars", "猫 ||| cat\n");
    for (Run run :
        List.of(
            Run.of("align", ja, en, "--from", "fr"),
            Run.of("align", both, "--from", "en", "--to", "ja"),
            Run.of("align", bars, "--from", 2, "--to", 1),
            Run.of("search", "-q", "-m", Shared.model(), "--from", "en"),
            Run.of("translate", "-q", "-m", Shared.model(), "--to", "ja"))) {
      run.assertFails(0, "--from and --to choose nothing");
    }
    Path headed = files.file("headed.tsv", "en\tja\ncat\t猫\n");
    assertEquals("", Run.of("align", headed, "--from", "ja").err());
    assertEquals("", Run.of("align", headed).err());
    Run.of("align", files.file("swapped.tsv", "ja\ten\n猫\tcat\n"))
        .assertFails(0, "Taking Japanese for the source");
    assertEquals("", Run.of("align", both, "--from", 2, "--to", 1).err());
    assertEquals("", train(headed, "--dev", both, "--from", "ja").err());
  }

  @Test
  void aCatalogueIsTurnedOrRefusedByItsLanguage() throws IOException {
    Path po =
        files.file(
            "en.po",
            String.format(Locale.ROOT, HEADER, "n != 1") + "msgid \"猫\"\nmsgstr \"cat\"\n");
    JsonObject turned = Run.of("align", po, "--from", "en-GB", "--format", "json").json().get(0);
    assertEquals("cat", turned.get("source").getAsString());
    Run.of("align", po, "--to", "de").assertFails(1, "no translation into de");
    Run.of("translate", "-q", "-m", Shared.model(), po, "-o", po, "--from", "en")
        .assertFails(1, "reverse");
  }

  @Test
  void onlyAFormForFewCountsMaySpellItsNumberOut() throws IOException {
    String entry =
        """
        msgid "%d駅はどこですか。"
        msgid_plural "%d駅はどこですか。"
        msgstr[0] "Where is the station?"
        msgstr[1] "Where is the station?"
        """;
    var omitted = new ArrayList<Boolean>();
    for (String rule : List.of("n > 1", "n%10 != 1")) {
      Path po = files.file("plural.po", String.format(Locale.ROOT, HEADER, rule) + entry);
      for (JsonObject json :
          Run.of("check", "-m", Shared.model(), po, "--score", "lexical", "--format", "json")
              .json()) {
        JsonObject first = json.getAsJsonArray("words").get(0).getAsJsonObject();
        assertEquals("%d", first.get("text").getAsString());
        assertEquals(
            first.get("omitted").getAsBoolean(),
            json.get("status").getAsString().equals("omission"));
        omitted.add(first.get("omitted").getAsBoolean());
      }
    }
    assertEquals(List.of(false, true, true, true), omitted);
  }

  @Test
  void aWarningWhileFillingNamesItsLine() throws IOException {
    String text = "a ".repeat(1001);
    for (Path file :
        List.of(
            files.file("in.po", "\n\nmsgid \"" + text + "\"\nmsgstr \"\"\n"),
            files.file(
                "in.xlf",
                "<xliff version='1.2'><file>\n<body>\n<trans-unit id='a'><source>"
                    + text
                    + "</source></trans-unit></body></file></xliff>"))) {
      Run.of("translate", "-q", "-m", Shared.model(), file, "-o", file)
          .assertFails(1, file + ":3: not translated");
    }
  }

  @Test
  void theSeedReachesAnAlignersDetector() throws IOException {
    // A detector of fewer pairs is not consulted.
    String pairs =
        IntStream.range(0, CorpusNorms.MIN_PAIRS)
            .mapToObj(n -> "a b" + n % 15 + " c" + n / 15 + "\tx y" + n % 15 + " z" + n / 15 + "\n")
            .collect(Collectors.joining());
    var scores = new ArrayList<Double>();
    for (int seed : List.of(1, 2, 1)) {
      Run.of("align", files.file("few.tsv", pairs), "-o", model, "--seed", seed).lines();
      scores.add(Taiyaku.load(model).check("a b1 c1", "x z1").score());
    }
    assertEquals(scores.get(0), scores.get(2));
    assertNotEquals(scores.get(0), scores.get(1));
  }
}
