package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.taiyaku.Engine;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;

/** Text as people really write it, through every engine and every command that reads lines. */
class RealLinesTest {
  private static final String EVERY_TASK = "org.taiyaku.cli.Task#onLines";
  private static final List<String> LINES =
      List.of(
          Workspace.SOURCE,
          "",
          "zzz 😀 qqq",
          "\u3000",
          "NULL <s> <unk> |||",
          "駅\u2028は\u0007\u001b café",
          Shared.STORED);

  private static List<String> field(List<JsonObject> records, String name) {
    return records.stream().map(json -> json.get(name).getAsString()).toList();
  }

  private static List<String> translate(Engine engine, String text, Object... options)
      throws IOException {
    return field(Task.translating(engine).on(text, options).json(), "translation");
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void everyLineGetsItsRecordHoweverItWasSavedOrBatched(Task task) throws IOException {
    String text = String.join("\n", LINES) + "\n";
    Run clean = task.on(text, "--threads", 1);
    assertEquals(LINES, field(clean.json(), "source"));
    assertEquals(clean, task.on("\ufeff" + String.join("\r\n", LINES), "--threads", 64));
    assertEquals(
        clean, task.run(Shared.FILES.file("input", text.getBytes(UTF_16)), "--encoding", "UTF-16"));
    assertEquals(clean.json().subList(0, 1), task.on(LINES.get(0)).json());
    task.run(Shared.FILES.file("input", "café\n".getBytes(ISO_8859_1)))
        .assertFails(1, "input:1: not valid UTF-8 text; name its encoding with --encoding");
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aLinePastALimitIsRefusedByNumberAndCostsOnlyItself(Task task) throws IOException {
    Run run =
        task.on(
            "駅 ".repeat(Sentence.MAX_WORDS + 1)
                + "\n"
                + "a".repeat(Corpus.MAX_LINE_LENGTH + 1)
                + "\n"
                + Shared.STORED);
    assertEquals(1, run.exit());
    assertTrue(
        run.err().matches("(?s).*input:1: [^\n]*1,?000.*input:2: [^\n]*1048576 char.*"), run.err());
    assertEquals(Shared.STORED, field(run.records(), "source").get(2));
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aLineOfOneHugeWordIsWithinTheLimits(Task task) throws IOException {
    String word = "a".repeat(Corpus.MAX_LINE_LENGTH);
    assertEquals(List.of(word), field(task.on(word).json(), "source"));
  }

  /** Sorting these marks into a normal form would take minutes, so the word stays as it is. */
  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aHugeRunOfCombiningMarksDoesNotHang(Task task) throws IOException {
    String word = "a" + "\u0301\u0316".repeat(200_000);
    assertEquals(List.of(word), Sentence.ofTokens(word).words());
    Run run = task.on(word);
    assertEquals(List.of(word), field(run.json(), "source"));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theLongestSentenceIsTranslatedWholeOrFlagged(Engine engine) throws IOException {
    JsonObject json =
        Task.translating(engine).on("駅 と 空港 と 京都 ".repeat(Sentence.MAX_WORDS / 5)).json().get(0);
    assertEquals(Sentence.MAX_WORDS, json.getAsJsonArray("words").size());
    boolean whole = Sentence.ofTokens(json.get("translation").getAsString()).size() >= 500;
    assertTrue(
        whole
            || json.get("truncated").getAsBoolean()
            || json.get("status").getAsString().equals("omission"),
        json.get("translation") + " " + json.get("score"));
  }

  @ParameterizedTest
  @EnumSource
  void onlyABlankLineGetsABlankTranslation(Engine engine) {
    List<String> lines =
        Run.withInput(
                String.join("\n", LINES),
                false,
                "translate",
                "-m",
                Shared.model(),
                "--engine",
                engine,
                "--beam",
                3)
            .lines();
    assertEquals(
        LINES.stream().map(String::isBlank).toList(), lines.stream().map(String::isEmpty).toList());
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfSpaceAndAccentIsAlike(Engine engine) throws IOException {
    String plain = "明日 は 家族 と 空港 に 行き ます café";
    String text =
        String.join(
            "\n",
            plain,
            plain.replace(' ', '\u00a0'),
            plain.replace(' ', '\u3000'),
            Normalizer.normalize(plain, Normalizer.Form.NFD));
    for (List<String> mode : List.of(List.<String>of(), List.of("--tokenized"))) {
      List<String> found = translate(engine, text, mode);
      assertEquals(
          1,
          found.stream().map(line -> Sentence.ofTokens(line).words()).distinct().count(),
          found.toString());
    }
  }

  @Test
  void searchAndScoreSplitAtThoseSpacesToo() throws IOException {
    List<JsonObject> found =
        Run.withInput(
                "駅 は どこ\n駅\u00a0は\u3000どこ",
                false,
                "search",
                "-m",
                Shared.model(),
                "--format",
                "json")
            .json();
    assertEquals(
        found.get(0).getAsJsonArray("matches").get(0).getAsJsonObject().get("score"),
        found.get(1).getAsJsonArray("matches").get(0).getAsJsonObject().get("score"));
    Path spaced = Shared.FILES.file("spaced", "\ufeffa\u00a0b\u3000c d\r\n");
    assertTrue(
        Run.of("score", spaced, Shared.FILES.file("plain", "a b c d"))
            .out()
            .startsWith("BLEU = 100.00"));
  }

  @ParameterizedTest
  @EnumSource
  void eachSentenceOnALineIsTranslated(Engine engine) throws IOException {
    List<String> found = translate(engine, "雨です。\n空港に行きます。\n駅はどこですか。\n雨です。空港に行きます。駅はどこですか。");
    assertEquals(
        String.join("", found.subList(0, 3)).replace(" ", ""), found.get(3).replace(" ", ""));
  }

  @ParameterizedTest
  @EnumSource
  void placeholdersAppearOnceAndNestedOrTheResultSaysSo(Engine engine) throws IOException {
    String text = "%sはどこですか。\n明日は%1$dと{0}に行きます。\n<b>駅</b>は<i>どこ</i>ですか。";
    Pattern code = Pattern.compile("%s|%1\\$d|\\{0}|</?[bi]>");
    for (JsonObject json : Task.translating(engine).on(text).json()) {
      String translation = json.get("translation").getAsString();
      List<String> wanted =
          code.matcher(json.get("source").getAsString())
              .results()
              .map(found -> found.group())
              .sorted()
              .toList();
      List<String> given = code.matcher(translation).results().map(found -> found.group()).toList();
      String unpaired =
          String.join("", given).replaceAll("<(.)></\\1>", "").replaceAll("<(.)></\\1>", "");
      boolean intact = wanted.equals(given.stream().sorted().toList()) && !unpaired.contains("<");
      assertTrue(
          intact || json.get("warnings").toString().matches(".*(placeholders|tags).*"),
          translation);
    }
  }

  @Test
  void aCorrectionIsUsedAndAnotherNumberIsRepairedOrReported() throws IOException {
    Path model = Shared.FILES.file("corrected", Files.readAllBytes(Shared.model()));
    Run.of(
            "add",
            "-m",
            model,
            Shared.FILES.file("fix.tsv", "部屋は305号室です。\tMy room is number 305.\n"))
        .lines();
    String text = "部屋は305号室です。\n部屋は412号室です。";
    List<JsonObject> found =
        Run.withInput(text, false, "search", "-m", model, "--format", "json").json();
    List<Integer> percents =
        found.stream()
            .map(
                json ->
                    json.getAsJsonArray("matches")
                        .get(0)
                        .getAsJsonObject()
                        .get("percent")
                        .getAsInt())
            .toList();
    assertTrue(
        percents.get(0) == 100 && percents.get(1) < 100 && percents.get(1) > 50,
        percents.toString());
    assertEquals(
        "My room is number 412.",
        Run.withInput(text, false, "translate", "-m", model, "--engine", "example").lines().get(1));
    for (Engine engine : Engine.values()) {
      Run run =
          Run.withInput(text, false, "translate", "-m", model, "--engine", engine, "--beam", 3);
      // The neural engine, asked for by name, never consults the memory.
      assertEquals(
          engine != Engine.NEURAL,
          run.lines().get(0).equals("My room is number 305."),
          engine + ": " + run.out());
      assertTrue(
          run.lines().get(1).contains("412") || run.err().contains(":2: 412 "), run.toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyExportOfOddTextIsReadAgain(Engine engine) throws IOException {
    List<Object> translate =
        List.of("translate", "-m", Shared.model(), "--engine", engine, "--beam", 3);
    Path source = Shared.FILES.file("odd", "駅\u0007\u001b ||| \"<&\n\n" + Shared.STORED);
    Path lists = Shared.FILES.file("odd.nbest", Run.of(translate, source, "--nbest", 3).out());
    JsonObject read =
        Run.of("rerank", "-m", Shared.model(), source, lists, "--format", "json").json().get(0);
    String best = Run.of(translate, source).lines().get(0);
    assertTrue(
        read.getAsJsonArray("nbest").asList().stream()
            .anyMatch(
                entry -> entry.getAsJsonObject().get("translation").getAsString().equals(best)),
        read.toString());
    for (Path file :
        List.of(
            Shared.FILES.file("odd.po", "msgid \"駅\\a\\033\\\"<&\"\nmsgstr \"\"\n"),
            Shared.FILES.file(
                "odd.xlf",
                "<xliff version='2.0'><file><unit id='1'><segment><source>駅<cp hex='7'/>&lt;&amp;</source></segment></unit></file></xliff>"))) {
      Run.of(translate, file, "-o", file).lines();
      assertEquals(Segment.State.NEEDS_REVIEW, Corpus.of(file).readAll().get(0).state());
    }
  }

  @Test
  void listsFromMosesAndMarianAreRerankedAlike() throws IOException {
    Path source = Shared.FILES.file("source", Workspace.SOURCE);
    var results = new HashSet<List<JsonObject>>();
    for (String layout :
        List.of(
            "0 ||| %s ||| LM= -1 -2 TM= 3 ||| %s ||| 0-0 1-1\n",
            "0 ||| %s ||| F0= -1 ||| %s\r\n",
            "0 ||| %s ||| 0.9,0.1 0.2,0.8 ||| WordScores= -1 -2 ||| F0= -3 ||| %s\n")) {
      String lists =
          String.format(
              Locale.ROOT, layout + layout, Workspace.PARTIAL, -1, Workspace.COMPLETE, -2);
      results.add(
          Run.of(
                  "rerank",
                  "-m",
                  Shared.model(),
                  source,
                  Shared.FILES.file("lists", lists),
                  "--format",
                  "json")
              .json());
    }
    assertEquals(1, results.size());
    assertEquals(2, results.iterator().next().get(0).getAsJsonArray("nbest").size());
  }

  @Test
  void rerankNamesTheTrueLineOfAnOverlongSourceAndRefusesAnEmptyList() throws IOException {
    Path source = Shared.FILES.file("source", "\n".repeat(300) + "駅 ".repeat(1001));
    Run.of(
            "rerank",
            "-q",
            "-m",
            Shared.model(),
            source,
            Shared.FILES.file("lists", "300 ||| a ||| F= 0 ||| 0"))
        .assertFails(0, "source:301: not reranked");
    Run.of("rerank", "-m", Shared.model(), source, Shared.FILES.file("lists", ""))
        .assertFails(1, "no n-best entries");
  }
}
