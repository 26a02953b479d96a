package org.taiyaku.benchmarks.experiments;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.InputException;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.Alignment;

class GotoTanakaTest {
  @TempDir Path directory;

  /** The translation is the source in capitals. */
  private void write(String part, int size) throws IOException {
    var random = new Random(size);
    var sources = new ArrayList<String>();
    while (sources.size() < size) {
      var words = new ArrayList<>(List.of("ant bee cat dog eel fox gnu hen".split(" ", -1)));
      Collections.shuffle(words, random);
      sources.add(String.join(" ", words.subList(0, 4 + random.nextInt(3))));
    }
    Files.write(directory.resolve(part + ".a"), sources);
    Files.write(
        directory.resolve(part + ".b"),
        sources.stream().map(source -> source.toUpperCase(Locale.ROOT)).toList());
  }

  private String run(String... more) throws IOException {
    var args = new ArrayList<>(List.of(directory.toString(), "a", "b", "--tokenized"));
    args.addAll(List.of("--models", directory.resolve("models").toString()));
    args.addAll(List.of("-o", directory.toString(), "--size", "16", "--epochs", "2"));
    args.addAll(List.of(more));
    assertEquals(0, new GotoTanaka().execute(args.toArray(String[]::new)));
    return Files.readString(directory.resolve("README.md"));
  }

  @Test
  void oneCommandWritesTheTablesAndASecondReusesItsModelsAndReadsJudgements() throws Exception {
    write("train", 250);
    write("dev", 15);
    write("test", 12);
    String page = run();
    assertTrue(page.contains("| phrase-based | 100.0 | 1.00 |"), page);
    assertTrue(page.contains("| hierarchical phrase-based | 100.0 | 1.00 |"), page);
    assertTrue(page.contains("| hierarchical phrase-based | phrase-based | 0.0 ("), page);
    assertTrue(page.contains("| COVERAGE-neural, ATN+BT |"), page);
    assertTrue(page.contains("| omissions | 6 | 6 | 6 | 0 |"), page);
    for (String plot : List.of("length.svg", "planted.svg")) {
      var svg =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(directory.resolve(plot).toFile());
      assertTrue(svg.getElementsByTagName("polyline").getLength() >= 5, plot);
    }

    Path judged = directory.resolve("judged.jsonl");
    Files.writeString(
        judged,
        Files.readString(directory.resolve("to-judge.jsonl"))
            .replace("}", ",\"missing\":[0,1],\"repeated\":[]}"));
    Path model = directory.resolve("models/all.taiyaku");
    Files.setLastModifiedTime(model, FileTime.fromMillis(0));
    page = run("--judgements", judged.toString(), "--no-coverage");
    assertEquals(0, Files.getLastModifiedTime(model).toMillis());
    assertTrue(page.matches("(?s).*\\| neural \\| [.\\d]+ \\(24/\\d+\\) \\| 0.000 .*"), page);
  }

  @Test
  void plantingTakesOutOneOccurrenceOfARepeatedWord() {
    Labelled planted =
        Labelled.plant(
            SentencePair.ofTokens("a b a c", "A1 B A2 A3 C"),
            List.of(0, 1, 2, 3),
            // The first a shares its word with b, so it cannot be taken out alone.
            Alignment.parse("0-0 1-0 1-1 2-2 2-3 3-4", "links", 1),
            new Random(1));
    assertEquals(List.of(2), planted.missing());
    assertEquals("A1 B C", planted.pair().target().text());
  }

  @Test
  void aBadLabelIsReportedWithItsLine() throws IOException {
    String good = "{\"source\":\"a b\",\"translation\":\"A\",\"content\":[0,1],\"missing\":[1]}";
    for (String bad : List.of(good.replace("[1]", "[2]"), "{\"source\":\"a\"}", "{", "null", "3")) {
      Path file =
          Files.writeString(directory.resolve("labels"), "\uFEFF" + good + "\r\n\r\n" + bad);
      String message = assertThrows(InputException.class, () -> Labelled.read(file)).getMessage();
      assertTrue(message.startsWith(file + ":3: "), message);
    }
  }
}
