package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.taiyaku.AlignedPair;
import org.taiyaku.Engine;
import org.taiyaku.NBestLists;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.report.AcceptedFile;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.LanguageModel;

/** Corpora as people really have them, through every command that reads one. */
class RealCorporaTest {
  private static final String EVERY_TASK = "org.taiyaku.cli.Task#onCorpus";
  private static final String PAIRS =
      "駅 😀\tthe station\n喫茶店 です\tthe café\u2028here\n駅 です\tIt is a station\n";

  @BeforeEach
  void startWithNoModelToReplace() throws IOException {
    Files.deleteIfExists(Task.output());
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void anEmptySideKeepsItsPlaceAndItsLineNumber(Task task) throws IOException {
    Run run = task.on("ja\ten\n" + PAIRS + "空港\t\n\tairport\n\n駅\tstation\n");
    List<JsonObject> records = run.json();
    if (task.writesModel()) {
      assertTrue(run.err().contains("input:5: skipped: the translation is empty"), run.err());
      assertTrue(run.err().contains("input:6: skipped: the source is empty"), run.err());
      assertTrue(run.err().contains("skipped 3 of 7"), run.err());
      assertTrue(Double.isFinite(Taiyaku.load(Task.output()).check("空港", "airport").score()));
      return;
    }
    assertEquals(
        List.of(2, 3, 4, 5, 6, 7, 8),
        records.stream().map(json -> json.get("line").getAsInt()).toList());
    String field = records.get(4).has("links") ? "links" : "words";
    assertTrue(records.get(4).getAsJsonArray(field).isEmpty());
    assertFalse(records.get(6).getAsJsonArray(field).isEmpty());
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aCorpusWithNoPairsFailsAndNamesTheCause(Task task) throws IOException {
    task.on("a,b\nc,d\n").assertFails(1, "it seems to use commas");
    task.on("a;b\nc;d\n").assertFails(1, "it seems to use semicolons");
    if (!task.name().endsWith("-m")) {
      task.on("a\t\nb\t\n").assertFails(1, "input:1: the translation is empty");
      task.on("").assertFails(1, "no sentence pairs");
    }
  }

  @Test
  void filesOfUnequalLengthGiveBothCounts() throws IOException {
    Path two = Shared.FILES.file("two", "a\nb\n");
    Path three = Shared.FILES.file("three", "a\nb\nc\n");
    var runs =
        new ArrayList<>(
            List.of(
                Run.of("check", two, three),
                Run.of("score", two, three),
                Run.of("train", two, two, "--dev", two, three, "-o", Task.output())));
    for (Task task : Task.onCorpus()) {
      runs.add(task.run(two, three));
    }
    for (Run run : runs) {
      run.assertFails(1, two + " has 2 lines but " + three + " has 3");
      assertEquals("", run.out());
    }
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void howAFileWasSavedChangesNothing(Task task) throws IOException {
    Object clean = task.result(task.on(PAIRS), "line");
    for (String saved :
        List.of(
            "\ufeff" + PAIRS.replace("\n", "\r\n").strip(),
            "Source\tTarget\n" + PAIRS,
            PAIRS.replace("\t", " ||| "))) {
      assertEquals(clean, task.result(task.on(saved), "line"), saved);
    }
    Path utf16 = Shared.FILES.file("input", PAIRS.getBytes(UTF_16));
    assertEquals(clean, task.result(task.run(utf16, "--encoding", "UTF-16"), "line"));
    assertEquals(clean, task.result(task.run(utf16), "line"));
    task.run(Shared.FILES.file("input", "a\tb\nc\tcafé\n".getBytes(ISO_8859_1)))
        .assertFails(1, "input:2: not valid UTF-8 text; name its encoding with --encoding");
  }

  @Test
  void aNoBreakSpaceIsASpaceToEveryReader() throws IOException {
    Workspace files = Shared.FILES;
    for (String text : List.of("a~|||~b\n~\n", "source~\t~target\t~\na\tb\t~\n~\n")) {
      List<Segment> plain = Corpus.of(files.file("input", text.replace('~', ' '))).readAll();
      List<Segment> unbroken =
          Corpus.of(files.file("input", text.replace('~', '\u00a0'))).readAll();
      assertEquals(plain.toString(), unbroken.toString().replace('\u00a0', ' '));
    }
    assertEquals(
        1, Corpus.of(files.file("one", "a\n"), files.file("two", "b\n\u00a0\n")).readAll().size());
    Path lists = files.file("lists", "0 ||| a ||| F= 0 ||| -1".replace(' ', '\u00a0'));
    assertEquals("a", NBestLists.read(lists, UTF_8, 1).get(0).get(0).text());
    var accepted =
        AcceptedFile.read(
            files.file("accepted", "{\"source\": \"a b\", \"translation\": \"c\"}"), false);
    assertTrue(
        accepted.findings.contains(
            "a\u00a0b", "c ", new Finding(Finding.Kind.OMISSION, 1, null, null, "")));
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void neitherThreadsNorTheLocaleChangeAResult(Task task) throws IOException {
    Object alone = task.result(task.on(PAIRS.repeat(4), "--threads", 1));
    Locale before = Locale.getDefault();
    try {
      for (String language : List.of("tr", "de")) {
        Locale.setDefault(Locale.forLanguageTag(language));
        assertEquals(alone, task.result(task.on(PAIRS.repeat(4), "--threads", 64)));
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aMemoryInUtf16WithADoctypeIsReadLikeAnyOther(Task task) throws IOException {
    // Were the DTD fetched, it would not parse.
    Path dtd = Shared.FILES.file("tmx14.dtd", "<!not a DTD");
    var tmx =
        new StringBuilder(
            "<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE tmx SYSTEM '"
                + dtd.toUri()
                + "'><tmx><header srclang='JA'/><body>");
    for (Segment pair : Corpus.of(Shared.FILES.file("input", PAIRS)).readAll()) {
      tmx.append(
          "<tu><tuv xml:lang='"
              + (pair.line() == 1 ? "en-US" : "EN-us")
              + "'><seg>"
              + pair.target());
      tmx.append("</seg></tuv><tuv xml:lang='ja'><seg>" + pair.source() + "</seg></tuv></tu>");
    }
    Path file = Shared.FILES.file("memory.tmx", (tmx + "</body></tmx>").getBytes(UTF_16));
    // A TMX file also gives a model its languages and each entry's origin.
    String[] told = {"line", "file", "provenance", "norms", "memory"};
    assertEquals(task.result(task.on(PAIRS), told), task.result(task.run(file), told));
    if (task.writesModel()) {
      assertEquals("the café\u2028here", Taiyaku.load(Task.output()).translate("喫茶店 です").text());
    }
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aPairPastALimitCostsOnlyItself(Task task) throws IOException {
    String words = "駅 ".repeat(Sentence.MAX_WORDS + 1) + "\tstation\n";
    String characters = "a".repeat(Corpus.MAX_LINE_LENGTH) + "\tb\n";
    Run run = task.on(PAIRS + words + characters + "駅\tstation\n");
    assertTrue(
        run.err()
            .matches("(?s).*input:4: [^\n]*more than 1000 words.*input:5: [^\n]*1048576 char.*"),
        run.err());
    if (task.writesModel()) {
      assertTrue(run.err().contains("skipped 2 of 6"), run.err());
      assertEquals("station", Taiyaku.load(Task.output()).translate("駅").text());
    } else {
      assertEquals(6, run.records().size());
      assertFalse(run.records().get(5).has("problem"));
    }
  }

  @ParameterizedTest
  @MethodSource(EVERY_TASK)
  void aHugeWordAndControlCharactersAreText(Task task) throws IOException {
    String word = "ab".repeat(Corpus.MAX_LINE_LENGTH / 4 - 1);
    String odd = "駅\u0001\u0007\u001b\u007f\u0085\0\ufffe";
    Run run = task.on(PAIRS + word + "c\t" + word + "d\n" + odd + "\t" + odd + "\n");
    List<JsonObject> records = run.json();
    assertEquals("", run.err());
    assertEquals(
        odd,
        task.writesModel()
            ? Taiyaku.load(Task.output()).translate(odd).text()
            : records.get(4).get("source").getAsString());
  }

  @Test
  void checkWithNoModelTakesAllOfThatToo() throws IOException {
    var lines =
        new ArrayList<>(
            List.of(
                "\ufeff空港\t",
                "\tairport",
                "",
                "駅 ".repeat(1001) + "\tx",
                "NULL <s>\u0007\t<unk> |||",
                "no tab"));
    lines.addAll(Files.readAllLines(Shared.CORPUS, UTF_8).subList(0, 200));
    Run run =
        Run.of(
            "check",
            Shared.FILES.file("awkward.tsv", String.join("\r\n", lines)),
            "--format",
            "json",
            "--threads",
            64);
    List<String> statuses =
        run.records().stream().map(json -> json.get("status").getAsString()).toList();
    assertEquals(List.of(1, 206), List.of(run.exit(), statuses.size()));
    assertEquals(List.of("untranslated", "faulty", "ok", "too_long"), statuses.subList(0, 4));
    assertEquals("unreadable", statuses.get(5));
    Run.of("check", Shared.FILES.file("commas", "a,b\n")).assertFails(1, "commas");
  }

  @ParameterizedTest
  @EnumSource
  void everyAlignerLearnsFromFourLinesWhateverTheyAreSpelled(Aligner.Method method)
      throws IOException {
    String plain = "aa bb é\tww xx\nbb cc\txx yy\ncc dd\tyy zz\ndd aa\tzz ww\n";
    List<Object> align = List.of("align", "--tokenized", "--method", method);
    Path file = Shared.FILES.file("four.tsv", plain);
    List<String> links = Run.of(align, file, "-o", Task.output(), "--threads", 64).lines();
    assertEquals(4, links.size());
    assertEquals(links, Run.of(align, file, "-m", Task.output()).lines());
    for (JsonObject json : Run.of(align, file, "-m", Task.output(), "--format", "json").json()) {
      for (JsonElement link : json.getAsJsonArray("links")) {
        double confidence = link.getAsJsonObject().get("confidence").getAsDouble();
        assertTrue(confidence >= 0 && confidence <= 1, json.toString());
      }
    }
    for (String spelled :
        List.of(
            plain
                .replace("aa", "NULL")
                .replace("xx", "<s>")
                .replace("cc", "<unk>")
                .replace("zz", "|||"),
            plain.replace(" ", "\u00a0").replace("b\u00a0", "b\u3000"),
            Normalizer.normalize(plain, Normalizer.Form.NFD))) {
      assertEquals(
          links,
          Run.of(align, Shared.FILES.file("four.tsv", spelled), "--threads", 1).lines(),
          spelled);
    }
  }

  @ParameterizedTest
  @EnumSource
  void twoLinesOfReservedWordsTrainEveryEngine(TrainOptions.Engines engines) throws IOException {
    Path file = Shared.FILES.file("two.tsv", "NULL <s>\t<s> |||\n<unk> |||\tNULL <unk>\n");
    Run.of(
            "train",
            file,
            "--tokenized",
            "-o",
            Task.output(),
            "--engine",
            engines,
            "--sizes",
            "16,16,16",
            "--dropout",
            0,
            "--epochs",
            80)
        .lines();
    Taiyaku model = Taiyaku.load(Task.output()).withTokenized(true);
    for (Engine engine : model.engines()) {
      var found =
          model.translate(
              List.of("NULL <s>", "<unk> |||"),
              TranslateOptions.DEFAULT.withEngine(engine),
              Workers.CALLER);
      assertEquals("[<s> |||, NULL <unk>]", found.toString(), engine.toString());
    }
  }

  @Test
  void aLanguageModelOfTwoOddLinesSumsToOneAndItsExportParses() throws IOException {
    var arpa = new ByteArrayOutputStream();
    Sentence odd = Sentence.ofTokens("<s> \u0007 <unk> NULL ||| </s>");
    LanguageModel trained = LanguageModel.train(List.of(odd, Sentence.ofTokens("a\u00a0b")));
    double sum =
        Math.pow(10, trained.logProbability(trained.start(), LanguageModel.END))
            + Math.pow(10, trained.logProbability(trained.start(), LanguageModel.UNKNOWN));
    for (String word : trained.words()) {
      sum += Math.pow(10, trained.logProbability(trained.start(), trained.id(word)));
    }
    assertEquals(1, sum, 1e-5);
    trained.writeArpa(arpa);
    assertEquals(
        trained.logProbability(odd),
        LanguageModel.readArpa(new ByteArrayInputStream(arpa.toByteArray()), "arpa")
            .logProbability(odd),
        1e-3);
  }

  @ParameterizedTest
  @EnumSource
  void everyScorePointsIntoTheUsersOwnText(OmissionDetector.Score score) throws IOException {
    String source = "😀 美術空港館は cafe\u0301\u3000どこ？";
    Path file = Shared.FILES.file("rare.tsv", source + "\tWhere is the stationmuseum?\n駅\t\n");
    List<Object> check =
        List.of("check", "-m", Shared.model(), file, "--score", score, "--format", "json");
    List<JsonObject> records = Run.of(check, "--threads", 1).json();
    assertEquals(records, Run.of(check, "--threads", 64).json());
    var covered = new StringBuilder();
    for (JsonElement word : records.get(0).getAsJsonArray("words")) {
      JsonObject span = word.getAsJsonObject();
      covered.append(source, span.get("start").getAsInt(), span.get("end").getAsInt());
    }
    assertEquals(source.replaceAll("[ \u3000]", ""), covered.toString());
  }

  @Test
  void onePairNeedsNoFileAndLittleWork() throws IOException {
    Path copy = Shared.FILES.file("gone", Files.readAllBytes(Shared.model()));
    Taiyaku model = Taiyaku.load(copy);
    Files.delete(copy);
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    AlignedPair first = model.align(Workspace.SOURCE, Workspace.COMPLETE);
    long before = threads.getCurrentThreadAllocatedBytes();
    assertEquals(first, model.align(Workspace.SOURCE, Workspace.COMPLETE));
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertTrue(allocated < 200_000, allocated + " bytes");
    assertFalse(first.alignment().links().isEmpty());
  }
}
