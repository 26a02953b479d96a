package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;

/** Checking as a gate: statuses, exit codes and accepted findings. */
class CheckCommandTest {
  private static final String SOUND = "Close the lid\tFermez le couvercle\n";
  private static final String NUMBER = "Wait 30 days\tAttendez 60 jours\n";
  private static final String TWO_FAULTS = "Do not wait 30 days\tAttendez 60 jours\n";

  private static Workspace files;
  private static List<Segment> phrasebook;
  private static Taiyaku model;

  @BeforeAll
  static void train(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    phrasebook = Corpus.of(Shared.CORPUS).readAll();
    model =
        Taiyaku.trainAligner(
            Corpus.of(phrasebook), Aligner.Options.DEFAULT, false, 1, Workers.CALLER);
  }

  private static Run check(String rows, Object... options) throws IOException {
    return Run.of(
        "check", files.file("rows.tsv", rows), "--from", "en", "--to", "fr", List.of(options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Close the lid                | Fermez le couvercle           | unjudged     | unjudged     | any
          Close the lid                | ''                            | untranslated | untranslated | any,unjudged
          Wait 30 days                 | Attendez 60 jours             | faulty       | number       | omission,term
          Do not close the lid         | Fermez le couvercle           | omission     | omission     | number
          Do not close the lid         | Fermez le couvercle           | omission     | negation     | addition
          Close the lid                | Ne fermez pas le couvercle    | faulty       | any          | omission
          Close {name} now             | Fermez maintenant             | omission     | placeholder  | markup
          Close the lid of the machine | Close the lid of the machine  | omission     | copy         | negation
          """)
  void oneRowHasAStatusAndFailsOnlyOnItsKinds(
      String source, String target, String status, String fails, String passes) throws IOException {
    String row = source + "\t" + target + "\n";
    assertEquals(status, check(row, "--format", "json").json().get(0).get("status").getAsString());
    assertEquals(3, check(row, "--fail-on", fails).exit());
    assertEquals(0, check(row, "--fail-on", passes).exit());
  }

  @Test
  void everyReportShowsAFinding() throws IOException {
    JsonObject json = check(NUMBER, "--format", "json").json().get(0);
    JsonObject finding = json.getAsJsonArray("findings").get(0).getAsJsonObject();
    finding.remove("score");
    assertEquals(
        JsonParser.parseString(
            "{kind: number, source: [5, 7], target: [9, 11], reason: '30 became 60'}"),
        finding);
    assertTrue(json.get("addition_score").getAsDouble() < 0.5);
    Run text = check(SOUND + NUMBER);
    assertTrue(
        text.lines()
            .containsAll(
                List.of(
                    "  Attendez [[60]] jours",
                    "  - 30 became 60",
                    "1 of 2 segments flagged, 1 unjudged (threshold 0.50).")),
        text.out());
    assertTrue(text.err().contains("taiyaku fetch multilingual"), text.err());
    assertTrue(check(NUMBER, "--format", "html").out().contains("30 became 60"));
  }

  @Test
  void aGlossaryAndAKindOfVariableAreHeeded() throws IOException {
    assertEquals(
        3,
        check(SOUND, "--glossary", files.file("terms.tsv", "lid\tcapot\n"), "--fail-on", "term")
            .exit());
    assertEquals(
        3,
        check("Close @lid@\tFermez @capot@\n", "--variable", "@\\w+@", "--fail-on", "placeholder")
            .exit());
  }

  @Test
  void acceptingOneKindHidesNoOther() throws IOException {
    String texts = "{\"source\": \"Do not wait 30 days\", \"translation\": \"Attendez 60 jours\"";
    for (String line :
        List.of(texts + "}", texts + ", \"findings\": [{\"kind\": \"negation\"}]}")) {
      Path accepted = files.file("accepted", line);
      assertEquals(0, check(TWO_FAULTS, "--accepted", accepted, "--fail-on-omission").exit());
      assertEquals(3, check(TWO_FAULTS, "--accepted", accepted, "--fail-on", "any").exit());
    }
    check(
            SOUND,
            "--accepted",
            files.file("accepted", texts + ", \"findings\": [{\"kind\": \"x\"}]}"))
        .assertFails(1, "accepted:1:");
  }

  @Test
  void acceptAllShowsWhatItAcceptsAndAcceptsNothingElse() throws IOException {
    Path accepted = files.file("accepted", "");
    assertTrue(
        check(SOUND + TWO_FAULTS, "--accepted", accepted, "--accept-all")
            .out()
            .contains("30 became 60"));
    assertEquals(1, Files.readAllLines(accepted, UTF_8).size());
    assertEquals(0, check(TWO_FAULTS, "--accepted", accepted, "--fail-on", "any").exit());
  }

  @Test
  void aSentenceDroppedFromAParagraphIsMarked() {
    String source = "駅はどこですか。" + Workspace.SOURCE + "週末は大阪に行きます。";
    String first = "Where is the station? ";
    String last = " I will go to Osaka this weekend.";
    assertTrue(model.check(source, first + Workspace.COMPLETE + last).passed());
    Check dropped = model.check(source, first + last);
    assertTrue(dropped.omitted().containsAll(List.of("明日", "家族", "京都")), dropped.toString());
    assertFalse(dropped.omitted().contains("駅") || dropped.omitted().contains("大阪"));
  }

  @Test
  void chatterIsAnAdditionAndAnUnrelatedAnswerAnOmission() {
    Check chatter =
        model.check(
            Workspace.SOURCE, Workspace.COMPLETE + " Let me know if you need anything else.");
    assertEquals(Check.Status.FAULTY, chatter.status());
    assertTrue(chatter.additionScore() > 0.5);
    assertEquals(
        Check.Status.OMISSION,
        model.check(Workspace.SOURCE, "Sorry, I am unable to help you with that.").status());
  }

  @Test
  void aDocumentsSentenceWithNoCounterpartIsAFault() {
    var dropped =
        new Segment(
            "a", 1, "", Workspace.SOURCE, "", Segment.State.UNPAIRED, "", Segment.Metadata.NONE);
    List<Check> checks =
        model.check(List.of(dropped, dropped.reversed()), CheckOptions.DEFAULT, Workers.CALLER);
    assertEquals(
        List.of(Check.Status.OMISSION, Check.Status.FAULTY),
        checks.stream().map(Check::status).toList());
  }

  @Test
  void whatCannotBeJudgedDoesNotPass() {
    Check foreign = model.check("Schließen Sie den Deckel", "Fermez le couvercle, merci");
    assertEquals(Check.Status.UNJUDGED, foreign.status());
    Check overlong = model.check("家族 ".repeat(1001), "family");
    assertFalse(foreign.passed() || overlong.passed() || overlong.omitted().isEmpty());
  }

  @Test
  void aFileThatIsShiftedThroughoutIsFlaggedThroughout() {
    var rows = new ArrayList<>(phrasebook);
    Collections.shuffle(rows, new Random(1));
    List<Segment> shifted =
        IntStream.range(1, 150)
            .mapToObj(n -> Segment.of(rows.get(n - 1).source(), rows.get(n).target()))
            .toList();
    List<Check> checks =
        Taiyaku.checkCorpus(shifted, CheckOptions.DEFAULT, false, Workers.CALLER).checks();
    assertTrue(
        checks.stream().filter(check -> check.status() == Check.Status.OMISSION).count() > 140);
  }
}
