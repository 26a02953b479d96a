package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's demo and its Java do what it says. */
class ReadmeTest {
  private static String block(String language) throws IOException {
    String readme = Files.readString(Path.of("..", "README.md"), UTF_8);
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(readme)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Test
  void theDemoTranslatesAndTellsCompleteFromIncomplete() {
    List<String> lines = Run.of("demo", "--quiet").lines().stream().map(String::strip).toList();
    String all = String.join("\n", lines);
    assertTrue(lines.contains("neural:  " + Workspace.COMPLETE), all);
    assertTrue(lines.contains("example: " + Workspace.COMPLETE), all);
    List<String> verdicts =
        lines.stream().filter(line -> line.contains("(chance of an omission")).toList();
    assertEquals(
        List.of(true, false, true, false, true, false),
        verdicts.stream().map(line -> line.startsWith("complete")).toList(),
        all);
    assertTrue(verdicts.get(5).contains("家族"), all);
  }

  @Test
  void theJavaCompilesAndRunsWithNoFlags(@TempDir Path directory) throws Exception {
    var files = new Workspace(directory);
    Path corpus = files.corpus("corpus.tsv");
    Run.of("train", corpus, "-o", directory.resolve("ja-en.taiyaku"), "--engine", "statistical")
        .lines();
    files.file(
        "App.java",
        "import java.nio.file.Path; import org.taiyaku.*;"
            + " class App { public static void main(String[] args) throws Exception {\n"
            + block("java")
            + "}}");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process app =
        new ProcessBuilder(
                java,
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "App.java")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(app.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, app.waitFor(), output);
    assertEquals(List.of(Workspace.COMPLETE, "[家族]"), output.lines().toList());
  }
}
