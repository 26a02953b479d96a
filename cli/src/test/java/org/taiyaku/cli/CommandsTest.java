package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.cli.Workspace.COMPLETE;
import static org.taiyaku.cli.Workspace.PARTIAL;
import static org.taiyaku.cli.Workspace.SOURCE;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.taiyaku.cli.output.Terminal;

class CommandsTest {
  private static final String STORED = "こんにちは。";
  private static Workspace files;
  private static Path corpus;
  private static Path model;

  @BeforeAll
  static void share() {
    files = Shared.FILES;
    corpus = Shared.CORPUS;
    model = Shared.model();
  }

  private static Run translate(String input, Object... options) {
    var args = new ArrayList<Object>(List.of("translate", "-m", model, "-q"));
    args.addAll(List.of(options));
    return Run.withInput(input, false, args.toArray());
  }

  @Test
  void trainingLeavesOneFileThatRecordsItsOrigin() {
    assertFalse(Files.exists(Path.of(model + ".checkpoint")));
    String info = String.join("\n", Run.of("info", model).lines());
    for (String fact :
        List.of("corpus.tsv", "900 of 900", "embedding 16", "development BLEU", "kernels in use")) {
      assertTrue(info.contains(fact), info);
    }
    assertFalse(
        info.contains(files.directory().toString()),
        "a model does not reveal the user's directories");
  }

  @Test
  void translateKeepsEveryLineInPlaceAndSaysWhichEngineItUsed() {
    Run run =
        Run.withInput("\ufeff" + STORED + "\r\n\r\n" + SOURCE, false, "translate", "-m", model);
    assertEquals(List.of("Hello.", "", COMPLETE), run.lines());
    assertTrue(run.err().matches("Using the \\w+ engine.\\s*"), run.err());
  }

  @Test
  void anOptionOfOneEngineSelectsIt() {
    assertTrue(
        Run.of("translate", "-m", model, "--rerank", "none").err().contains("the neural engine"));
    assertFalse(Run.of("translate", "-m", model, "--explain").err().contains("neural"));
  }

  @Test
  void oneOverlongLineDoesNotCostTheOthers() {
    Run run = translate("a ".repeat(1001) + "\n" + STORED);
    assertEquals("\nHello.\n", run.out());
    run.assertFails(1, "standard input:1: not translated");
  }

  @Test
  void eachLineIsAnsweredBeforeTheNextIsRead() {
    var out = new ByteArrayOutputStream();
    var seenBeforeEachRead = new ArrayList<String>();
    InputStream slow =
        new InputStream() {
          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }

          @Override
          public int read(byte[] buffer, int offset, int length) {
            seenBeforeEachRead.add(out.toString(UTF_8));
            byte[] line = (STORED + "\n").getBytes(UTF_8);
            System.arraycopy(line, 0, buffer, offset, line.length);
            return seenBeforeEachRead.size() < 3 ? line.length : -1;
          }
        };
    Main.run(
        new Terminal(slow, out, OutputStream.nullOutputStream(), false, false),
        Run.strings("translate", "-m", model));
    assertEquals(List.of("", "Hello.\n", "Hello.\nHello.\n"), seenBeforeEachRead.subList(0, 3));
  }

  @Test
  void jsonFollowsTheContractWhateverTheTextHolds() {
    String source = "😀 \"駅\"\u0007は\u2028どこ\\";
    JsonObject json =
        translate("\n" + source, "--format", "json", "--engine", "neural", "--nbest", 3)
            .json()
            .get(1);
    assertEquals(2, json.get("line").getAsInt());
    assertEquals(source, json.get("source").getAsString());
    assertEquals(
        json.get("translation"),
        json.getAsJsonArray("nbest").get(0).getAsJsonObject().get("translation"));
    var joined = new StringBuilder();
    for (JsonElement element : json.getAsJsonArray("words")) {
      JsonObject word = element.getAsJsonObject();
      assertEquals(
          word.get("text").getAsString(),
          source.substring(word.get("start").getAsInt(), word.get("end").getAsInt()));
      assertTrue(
          word.get("score").getAsDouble() <= 1 && word.getAsJsonPrimitive("omitted").isBoolean());
      joined.append(word.get("text").getAsString());
    }
    assertEquals(source.replaceAll("[ \u2028]", ""), joined.toString());
  }

  @Test
  void anNBestListGoesBackInThroughRerank() throws IOException {
    Path source = files.file("source", SOURCE + "\n" + STORED + "\n");
    Path lists = files.file("lists", translate(SOURCE, "--engine", "example", "--nbest", 4).out());
    Run run = Run.of("rerank", "-m", model, source, lists, "--rerank", "none");
    assertEquals(List.of(COMPLETE, ""), run.lines());
    assertTrue(run.err().contains("has no entry with the id 1"), run.err());
  }

  @Test
  void explainAndSearchShowTheExample() {
    assertTrue(
        translate(SOURCE, "--engine", "example", "--explain")
            .lines()
            .get(1)
            .startsWith("  example ("));
    List<String> found =
        Run.withInput(SOURCE + "\n" + STORED, false, "search", "-m", model, "--top", 1).lines();
    assertTrue(found.get(3).contains("differs: ["), found.toString());
    assertEquals(List.of(STORED, "  100%  " + STORED, "        Hello."), found.subList(4, 7));
  }

  @Test
  void anAddedPairIsUsedAndStaysOneRecord() throws IOException {
    Path copy = Files.copy(model, files.directory().resolve("copy"));
    Path fix = files.file("fix.po", "msgid \"" + STORED + "\"\nmsgstr \"Hi\\nthere.\"\n");
    Run.of("add", "-m", copy, fix).lines();
    assertEquals(
        List.of("Hi there."), Run.withInput(STORED, false, "translate", "-m", copy).lines());
  }

  @Test
  void translateFillsTheEmptyTargetsOfACatalogue() throws IOException {
    Path catalogue =
        files.file(
            "in.po",
            "# kept\nmsgid \"駅\"\nmsgstr \"mine\"\n\nmsgid \"" + STORED + "\"\nmsgstr \"\"\n");
    Path filled = files.directory().resolve("out.po");
    translate("", catalogue, "-o", filled).lines();
    assertEquals(
        "# kept\nmsgid \"駅\"\nmsgstr \"mine\"\n\n# Taiyaku: confidence 1.00, match 100%, origin memory\n#, fuzzy\nmsgid \""
            + STORED
            + "\"\nmsgstr \"Hello.\"\n",
        Files.readString(filled, UTF_8));
  }

  @Test
  void alignmentsAreTheSameFromASavedModelAndKeepEmptyPairsInPlace() throws IOException {
    Path gapped = files.corpus("gapped.tsv", SOURCE + "\t" + COMPLETE, "駅\t");
    Path aligner = files.directory().resolve("aligner");
    Run first = Run.of("align", gapped, "--threads", 1);
    assertEquals(902, first.lines().size());
    assertEquals("", first.lines().get(1));
    assertTrue(first.err().contains("gapped.tsv:2: not aligned"), first.err());
    assertEquals(first.lines(), Run.of("align", gapped, "-o", aligner, "--threads", 8).lines());
    assertEquals(first.lines(), Run.of("align", gapped, "-m", aligner).lines());
    assertEquals(3 * 902, Run.of("align", gapped, "-m", aligner, "--format", "a3").lines().size());

    String links =
        Run.of("align", gapped, "-m", model, "--format", "json")
            .json()
            .get(0)
            .get("links")
            .toString();
    assertTrue(
        links.matches(
            ".*\"京都\",\"start\":6,\"end\":8},\"target\":\\{\"index\":4,\"text\":\"Kyoto\",\"start\":13.*"),
        links);
    Run.of("translate", "-m", aligner).assertFails(1, "cannot translate");
  }

  @Test
  void aTextbookAlignerIsSavedButDoesNotCheck() throws IOException {
    Path pairs = files.file("few.tsv", "a b\tx y\nb c\ty z\n");
    Path saved = files.directory().resolve("ibm4");
    List<String> links = Run.of("align", pairs, "--method", "ibm4", "-o", saved).lines();
    assertEquals(links, Run.of("align", pairs, "-m", saved).lines());
    assertTrue(
        Run.of("align", pairs, "-m", saved, "--tokenized")
            .err()
            .contains("trained without --tokenized"));
    Run.of("check", pairs, "-m", saved).assertFails(1, "cannot check");
  }

  @Test
  void checkHighlightsOnATerminalAndListsUntranslatedUnitsApart() throws IOException {
    Path pairs =
        files.file(
            "pairs.tsv",
            SOURCE + "\t" + COMPLETE + "\n" + SOURCE + "\t" + PARTIAL + "\n駅\u001b[2J\t\n");
    List<String> report = Run.of("check", "-m", model, pairs, "--score", "lexical").lines();
    assertTrue(report.get(0).startsWith(pairs + ":2: possible omission"), report.toString());
    assertTrue(report.get(1).contains("[[家族"), report.toString());
    assertEquals(List.of("Untranslated:", "  " + pairs + ":3: 駅·[2J"), report.subList(4, 6));
    if (System.getenv("NO_COLOR") == null) {
      assertTrue(
          Run.withInput("", true, "check", "-m", model, pairs, "--score", "lexical")
              .out()
              .contains("\u001b[1;4;31m家族"));
    }
    List<String> statuses =
        Run.of("check", "-m", model, pairs, "--score", "lexical", "--format", "json")
            .json()
            .stream()
            .map(json -> json.get("status").getAsString())
            .toList();
    assertEquals(List.of("ok", "omission", "untranslated"), statuses);
  }

  @Test
  void onlyNewFindingsFailABuild() throws IOException {
    Path accepted = files.file("accepted.jsonl", "# reviewed\n");
    Path before = files.corpus("before.tsv", SOURCE + "\t" + PARTIAL);
    assertEquals(3, Run.of("check", before, "--fail-on-omission").exit());
    assertEquals(0, Run.of("check", before, "--fail-on-omission", "--threshold", 1).exit());
    Run.of("check", before, "--accepted", accepted, "--accept-all").lines();
    assertTrue(Files.readString(accepted, UTF_8).startsWith("# reviewed\n{"));

    Path moved = files.file("moved.tsv", "\n" + Files.readString(before, UTF_8));
    assertEquals(0, Run.of("check", moved, "--fail-on-omission", "--accepted", accepted).exit());
    Path worse = files.corpus("worse.tsv", SOURCE + "\tI will go tomorrow.");
    assertEquals(3, Run.of("check", worse, "--fail-on-omission", "--accepted", accepted).exit());
    Run.of("check", before, "--accepted", files.file("bad.jsonl", "\n{\"source\": 1"))
        .assertFails(1, "bad.jsonl:2:");
  }

  @Test
  void withNoModelTheOrderOfTheFileDoesNotMatter() throws IOException {
    Path forward = files.corpus("forward.tsv", SOURCE + "\t" + PARTIAL, "ありがとう。\tThanks a lot.");
    var lines = new ArrayList<>(Files.readAllLines(forward, UTF_8));
    Collections.reverse(lines);
    Path backward = files.file("backward.tsv", String.join("\n", lines));
    List<JsonObject> first = Run.of("check", forward, "--format", "json").json();
    List<JsonObject> second = Run.of("check", backward, "--format", "json").json();
    for (int i = 0; i < first.size(); i++) {
      double score = first.get(i).get("score").getAsDouble();
      assertEquals(score, second.get(first.size() - 1 - i).get("score").getAsDouble(), 0.05);
      assertEquals(score >= 0.5, first.get(i).get("status").getAsString().equals("omission"));
    }
  }

  @Test
  void scoresMatchWorkedExamples() throws IOException {
    Path hypotheses = files.file("hypotheses", "a b c d\n");
    Path references = files.file("references", "a b c d e\n \n\n");
    // Every n-gram matches, so BLEU is the brevity penalty, exp(1 − 5/4).
    assertTrue(Run.of("score", hypotheses, references).out().startsWith("BLEU = 77.88"));
    assertTrue(
        Run.of("score", hypotheses, references, "--metric", "wer").out().startsWith("WER = 20.00"));
    Path links = files.file("links", "9-9\n0-0 1-1 2-2 3-3\n");
    Path gold = files.file("gold", "0-0 1?1 2-3\n");
    assertEquals(
        List.of("AER = 50.00 precision = 50.00 recall = 50.00"),
        Run.of("score", links, gold, "--metric", "aer", "--tail").lines());
    Run.of("score", links, gold, "--metric", "aer").assertFails(1, "has 2 lines but");
  }

  @Test
  void badInputGetsOneLineWithItsCause() throws IOException {
    Path out = files.directory().resolve("never");
    Path one = files.file("one", "a\n");
    byte[] whole = Files.readAllBytes(model);
    Run.of("train", one, files.file("two", "a\nb\n"), "-o", out).assertFails(1, "2");
    Run.of("train", files.file("commas.txt", "a,b\nc,d\n"), "-o", out).assertFails(1, "commas.txt");
    Run.of("train", corpus, "-o", out.resolve("model")).assertFails(1, "directory does not exist");
    Run.of("train", one, one, "-o", one).assertFails(2, "would be overwritten");
    Run.of("train", out, "-o", model).assertFails(1, "never: no such file");

    Run.of("check", corpus, "--score", "bt-p").assertFails(2, "-m");
    Run.of("info", corpus).assertFails(1, "not a Taiyaku model");
    Run.of("info", Files.write(files.directory().resolve("cut"), Arrays.copyOf(whole, 5000)))
        .assertFails(1, "cut short");
    Run.of("check", corpus, "--threshold", 50).assertFails(2, "from 0 to 1");
    translate("", files.file("memory.tmx", "<tmx/>")).assertFails(1, "expected plain lines");
    translate("", files.file("units.xml", "<?xml version='1.0'?><xliff/>"))
        .assertFails(2, "needs -o");
    Run.of("transalte").assertFails(2, "--help");
    translate("", "--beam", 0).assertFails(2, "from 1 to 1000");
    translate("", "--threads", 0).assertFails(2, "threads");
    translate(
            "",
            Files.write(files.directory().resolve("latin"), new byte[] {'c', (byte) 0xe9, '\n'}))
        .assertFails(1, "--encoding");
    assertArrayEquals(whole, Files.readAllBytes(model));
    assertFalse(Files.exists(out));
  }

  @Test
  void anUnfinishedTrainingIsNotOverwrittenByAccident() throws IOException {
    Path checkpoints = Files.createDirectory(files.directory().resolve("unfinished.checkpoint"));
    Files.write(checkpoints.resolve("forward"), new byte[1]);
    Run.of("train", corpus, "-o", files.directory().resolve("unfinished"))
        .assertFails(2, "--resume");
  }

  @Test
  void aClosedPipeIsAFailure() {
    Run.failing(new IOException("Broken pipe"), List.of("info", model))
        .assertFails(1, "standard output: Broken pipe");
  }
}
