package org.taiyaku.benchmarks.experiments;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatanabeSumitaTest {
  @TempDir Path directory;

  /** Number n stands for a subject, an object and a verb, each one of four. The verb moves. */
  private void write(String part, IntStream numbers) throws IOException {
    List<String[]> words =
        numbers
            .mapToObj(n -> IntStream.of(n % 4, n / 4 % 4, n / 16))
            .map(digits -> digits.mapToObj(d -> Character.toString('a' + d)).toArray(String[]::new))
            .toList();
    Files.write(
        directory.resolve(part + ".f"),
        words.stream().map(w -> "su" + w[0] + " ga ob" + w[1] + " wo ve" + w[2]).toList());
    Files.write(
        directory.resolve(part + ".e"),
        words.stream().map(w -> "who" + w[0] + " does" + w[2] + " the what" + w[1]).toList());
  }

  private String run(Experiment experiment) throws IOException {
    Path output = directory.resolve("out");
    String models = directory.resolve("models").toString();
    assertEquals(
        0,
        experiment.execute(
            directory.toString(),
            "f",
            "e",
            "--tokenized",
            "--models",
            models,
            "-o",
            output.toString()));
    return Files.readString(output.resolve("README.md"));
  }

  @Test
  void measuresAToyCorpusAndReusesItsModel() throws IOException {
    write("train", IntStream.range(0, 64).filter(n -> n % 9 != 0));
    write("dev", IntStream.of(0, 9));
    write("test", IntStream.of(1, 18, 27, 36));
    String page = run(new WatanabeSumita());
    // One of the four is stored. Each other is one word of four from its closest example.
    assertTrue(page.contains("| retrieval | 18.8 | 18.8 |"), page);
    assertTrue(page.contains("| example | 0.0 | 0.0 | 100.0 |"), page);
    assertTrue(page.contains("| exact | 1 | retrieval | 0.0 | 0.0 | 100.0 | – |"), page);
    assertTrue(page.contains("| 50% to 70% | 3 | retrieval | 25.0 | 25.0 |"), page);
    assertFalse(page.contains("under 50%"), page);
    assertTrue(page.contains("| align the example | 75.0 |"), page);
    assertTrue(page.contains("| translate phrase | 0.0 |"), page);
    for (String plot : List.of("alpha.svg", "examples.svg")) {
      assertTrue(Files.readString(directory.resolve("out").resolve(plot)).contains("<polyline"));
    }
    Files.delete(directory.resolve("train.f"));
    assertEquals(page, run(new WatanabeSumita()));

    page = run(new Chiang());
    assertTrue(page.matches("(?s).*## Test set.*\\| hiero \\| 100.0 \\| 1.00 \\|.*"), page);
    assertTrue(page.matches("(?s).*\\| 20 \\| [.\\d]+ \\| [.\\d]+ \\|\n"), page);
  }
}
