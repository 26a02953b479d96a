package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** What a build server reads: the right place, and nothing that it would obey. */
class CiReportsTest {
  private static final String CATALOGUE =
      """
      msgid ""
      msgstr "Language: de\\n"

      msgid "Wait 5 days"
      msgstr "Warte 5 Tage"

      msgid "::stop-commands::x {0} [a](b) ##[group] 30"
      msgstr "=SUM(1)\\a \\"]]>\\n::error::y {0} [a](b) ##[group] 60"

      msgid "Close"
      msgstr ""
      """;

  private Workspace files;
  private Path catalogue;

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    catalogue = files.file("a, b#%.po", CATALOGUE);
  }

  private Run check(String format) {
    return Run.of("check", catalogue, "--format", format, "-q");
  }

  @Test
  void sarifHasTheFileTheLineAndNoLinkOrArgument() {
    JsonObject run = check("sarif").json().get(0).getAsJsonArray("runs").get(0).getAsJsonObject();
    JsonObject result = run.getAsJsonArray("results").get(0).getAsJsonObject();
    JsonObject place =
        result
            .getAsJsonArray("locations")
            .get(0)
            .getAsJsonObject()
            .getAsJsonObject("physicalLocation");
    assertEquals(
        catalogue,
        Path.of(URI.create(place.getAsJsonObject("artifactLocation").get("uri").getAsString())));
    assertEquals(7, place.getAsJsonObject("region").get("startLine").getAsInt());
    assertTrue(
        result.getAsJsonObject("message").get("text").getAsString().contains("{{0}} \\[a\\](b)"));
  }

  @Test
  void junitIsWellFormedAndCountsEachOutcome() throws XPathExpressionException {
    assertEquals(
        "3 1 7 untranslated",
        XPathFactory.newInstance()
            .newXPath()
            .evaluate(
                "concat(//testsuite/@tests, ' ', //testsuite/@failures, ' ', //testcase[failure]/@line, ' ', //testcase[3]/skipped/@message)",
                new InputSource(new StringReader(check("junit").out()))));
  }

  @Test
  void noSegmentStartsAWorkflowCommand() {
    List<String> lines = check("github").lines();
    for (String line : lines.subList(0, lines.size() - 1)) {
      assertTrue(
          line.matches("::(error|warning) file=[^,]*a%2C b#%25.po,line=7,title=[^:,]*::.*"), line);
    }
    assertTrue(lines.get(lines.size() - 1).startsWith("1 of 3 segments flagged"));
    for (String line : check("text").lines()) {
      assertFalse(line.strip().startsWith("::") || line.contains("##["), line);
    }
  }

  @Test
  void noCellIsAFormula() {
    String csv = check("csv").out();
    assertTrue(csv.startsWith("file,line,id,language,kind,"), csv);
    assertTrue(csv.contains(",\"7\",\"\",\"de\",\"number\","), csv);
    assertTrue(csv.contains(",\"'=SUM(1)\007 \"\"]]>\n::error"), csv);
  }

  private static List<String> sources(Run run) {
    return run.records().stream().map(record -> record.get("source").getAsString()).toList();
  }

  @Test
  void sinceReportsAndFailsOnWhatChangedAlone() throws IOException {
    Path old = files.file("old.po", "# moved\n" + CATALOGUE.replace("Warte", "Wart"));
    Run run = Run.of("check", catalogue, "--since", old, "--fail-on", "any", "--format", "json");
    assertEquals(0, run.exit(), run.err());
    assertEquals(List.of("Wait 5 days"), sources(run));
  }

  @Test
  void sinceTakesAnOlderTreeInWhichALanguageWasMissing() throws IOException {
    for (String tree : List.of("old", "new")) {
      Files.createDirectory(files.directory().resolve(tree));
      files.file(
          tree + "/en.json",
          "{\"a\": \"Open\", \"b\": \"Wait %s days\"}".formatted(tree.equals("old") ? 5 : 9));
      files.file(tree + "/de.json", "{\"a\": \"Öffnen\", \"b\": \"Warte 5 Tage\"}");
    }
    Path french = files.file("new/fr.json", "{\"a\": \"Ouvrir\", \"b\": \"Attendez 9 jours\"}");
    Path old = files.directory().resolve("old");
    List<Object> since = List.of("--since", old, "--fail-on", "number", "--format", "json");
    Run whole = Run.of("check", french.getParent(), since);
    assertEquals(3, whole.exit(), whole.err());
    assertEquals(List.of("Wait 9 days", "Open", "Wait 9 days"), sources(whole));
    assertEquals(
        List.of("Wait 9 days"),
        sources(
            Run.of(
                "check",
                french.resolveSibling("en.json"),
                french.resolveSibling("de.json"),
                since)));
    assertEquals(
        2, sources(Run.of("check", french.resolveSibling("en.json"), french, since)).size());
  }
}
