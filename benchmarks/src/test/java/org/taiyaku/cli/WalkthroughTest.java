package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.taiyaku.benchmarks.lessons.Docs;
import org.taiyaku.benchmarks.lessons.Pictures;
import org.taiyaku.cli.output.Terminal;

/**
 * Follows the guide and then the lessons as a reader would, but in this JVM. A text block right
 * after a command or a snippet is its output, in which … stands for anything. Training is cut to
 * one epoch, and a random encoder stands in for the real one, so no page can quote their output.
 */
class WalkthroughTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```(sh|java)\n(.*?)```\n(?:\n```text\n(.*?)```)?");
  private static final Pattern LINE =
      Pattern.compile("(?:echo '([^']*)'(?: \\| )?)?([^>'|]*?)(?: > (\\S+))?");
  private static final Pattern FILE = Pattern.compile("docs/\\S+|\\w+\\.[a-z]+");
  private static final String JAR = "benchmarks/target/taiyaku-benchmarks.jar";
  private static final String MODEL = "toy.taiyaku";
  private static final String TINY_ENCODER = "../pretrained/src/test/resources/encoders/bert";

  @TempDir Path clone;

  @Test
  void everyCommandAndSnippetDoesWhatItsPageShows() throws Exception {
    Path lessons = Files.createDirectories(clone.resolve("docs/lessons"));
    for (String input : List.of("phrasebook.tsv", "beam-search.md")) {
      Files.copy(Docs.LESSONS.resolve(input), lessons.resolve(input));
    }
    follow(Docs.ROOT.resolve("docs/guide.md"));
    for (Path page : Docs.filesUnder(Docs.LESSONS, ".md")) {
      follow(page);
    }
    List<Path> drawn = Docs.filesUnder(lessons, ".svg");
    assertEquals(
        Docs.filesUnder(Docs.LESSONS, ".svg").stream().map(Path::getFileName).toList(),
        drawn.stream().map(Path::getFileName).toList());
    for (Path picture : drawn) {
      var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(picture.toFile());
      assertTrue(svg.getElementsByTagName("text").getLength() > 10, picture.toString());
    }
  }

  private void follow(Path page) throws Exception {
    List<MatchResult> blocks = BLOCK.matcher(Docs.read(page).text()).results().toList();
    assertFalse(blocks.isEmpty(), page + " has nothing to try");
    for (MatchResult block : blocks) {
      String output = block.group(1).equals("sh") ? shell(block.group(2)) : java(block.group(2));
      output = output.replace("\r\n", "\n").replace('\\', '/');
      output = output.replace(clone.toString().replace('\\', '/') + "/", "").strip();
      if (block.group(3) != null) {
        String shown =
            Arrays.stream(block.group(3).strip().split("…", -1))
                .map(Pattern::quote)
                .collect(joining(".*", "(?s)", ""));
        assertTrue(output.matches(shown), page + ":\n" + block.group(2) + "gave\n" + output);
      }
    }
  }

  /** As much of a shell as the pages use: {@code echo 'text' | command > file}. */
  private String shell(String script) throws Exception {
    var output = new StringBuilder();
    for (String text : script.replaceAll("\\\\\n *", "").lines().toList()) {
      Matcher line = LINE.matcher(text);
      assertTrue(line.matches(), text);
      String result = line.group(1) == null ? "" : line.group(1) + "\n";
      if (!line.group(2).isEmpty()) {
        result = command(line.group(2), result);
      }
      if (line.group(3) == null) {
        output.append(result);
      } else {
        Files.writeString(clone.resolve(line.group(3)), result);
      }
    }
    return output.toString();
  }

  private String command(String command, String input) throws Exception {
    String drawing = "java --add-modules jdk.incubator.vector -cp " + JAR + " ";
    if (command.startsWith("./taiyaku ")) {
      String quick = command.startsWith("./taiyaku train ") ? " --epochs 1" : "";
      return taiyaku(arguments(command + quick, "./taiyaku "), input);
    } else if (command.startsWith(drawing)) {
      Pictures.main(arguments(command + " " + MODEL, drawing + Pictures.class.getName() + " "));
    } else if (command.startsWith("java ")) {
      String once = " -f 0 -wi 0 -i 1 -r 1ms -foe true -v SILENT";
      // Nothing is being timed, so a benchmark that runs elsewhere need not fail this test.
      System.setProperty("jmh.ignoreLock", "true");
      var options = new CommandLineOptions(arguments(command + once, "java -jar " + JAR + " "));
      assertFalse(new Runner(options).run().isEmpty(), command);
    } else {
      assertEquals("mvn -q -Dquick -Dmaven.test.skip package", command, "an unknown command");
    }
    return "";
  }

  private String[] arguments(String command, String program) {
    assertTrue(command.startsWith(program), command);
    return Arrays.stream(command.substring(program.length()).split(" ", -1))
        .map(word -> FILE.matcher(word).matches() ? clone.resolve(word).toString() : word)
        .toArray(String[]::new);
  }

  private static String taiyaku(String[] arguments, String input) {
    var in = new ByteArrayInputStream(input.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int exit = Main.run(new Terminal(in, out, err, false, false), arguments);
    assertEquals(0, exit, String.join(" ", arguments) + "\n" + err.toString(UTF_8));
    return out.toString(UTF_8);
  }

  private String java(String snippet) throws IOException, ReflectiveOperationException {
    Path directory = Files.createTempDirectory(clone, "snippet");
    Path source =
        Files.writeString(
            directory.resolve("Snippet.java"),
            "import java.nio.file.*; import java.util.*; import org.taiyaku.*;"
                + " import org.taiyaku.rerank.*; public class Snippet {"
                + " public static void run() throws Exception {\n"
                + snippet
                    .replace(MODEL, clone.resolve(MODEL).toString().replace('\\', '/'))
                    .replace("LaBSE", TINY_ENCODER)
                + "}}");
    var out = new ByteArrayOutputStream();
    var arguments = new ArrayList<>(List.of("-encoding", "UTF-8", "-proc:none", "-cp"));
    arguments.addAll(List.of(System.getProperty("java.class.path"), source.toString()));
    int exit =
        ToolProvider.getSystemJavaCompiler().run(null, out, out, arguments.toArray(String[]::new));
    assertEquals(0, exit, out.toString(UTF_8));
    out.reset();
    PrintStream console = System.out;
    URL[] classes = {directory.toUri().toURL()};
    try (var loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      System.setOut(new PrintStream(out, true, UTF_8));
      loader.loadClass("Snippet").getMethod("run").invoke(null);
    } finally {
      System.setOut(console);
    }
    return out.toString(UTF_8);
  }
}
