package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;

/**
 * Many threads and long inputs change no result and leave nothing behind in memory. Each job runs
 * in a heap too small for its input, because a reading of the heap varies with the machine.
 */
class LoadTest {
  /** Every kind of call in turn, each on a text of its own, so that a cache would keep growing. */
  private static Object call(Taiyaku model, int n, int padding) {
    String source =
        Workspace.SOURCE.replace(
            "京都", List.of("空港", "駅", "銀行").get(n % 3) + n + "x".repeat(padding));
    Engine[] engines = Engine.values();
    int kind = n % (engines.length + 5) - engines.length;
    return switch (kind) {
      case 0 -> model.check(source, Workspace.PARTIAL);
      case 1 -> model.align(source, Workspace.COMPLETE);
      case 2 -> model.search(source, 2);
      case 3 -> model.rerank(source, List.of(new Translation.Alternative(Workspace.PARTIAL, 0)));
      case 4 -> model.add(source, "Added.").translate(source);
      default ->
          model
              .translate(
                  List.of(source),
                  TranslateOptions.DEFAULT.withEngine(engines[kind + engines.length]).withBeam(2),
                  Workers.CALLER)
              .get(0)
              .nBest();
    };
  }

  private static int[] results(Path file, int calls, int padding, int threads) throws IOException {
    Taiyaku model = Taiyaku.load(file);
    var hashes = new int[calls];
    try (var workers = new Workers(threads, Progress.NONE)) {
      workers.forEach(calls, n -> hashes[n] = call(model, n, padding).toString().hashCode());
    }
    return hashes;
  }

  @Test
  void sixteenThreadsGetTheSingleThreadedResults() throws IOException {
    assertArrayEquals(results(Shared.model(), 200, 0, 1), results(Shared.model(), 200, 0, 16));
  }

  /** Gives a model 80 MB of text, a little at a time. */
  static final class ManyCalls {
    public static void main(String[] args) throws IOException {
      System.out.println(results(Path.of(args[0]), 10_000, 4_000, 2).length);
    }
  }

  @Tag("slow")
  @Test
  void aModelKeepsNothingOfItsCalls() throws IOException, InterruptedException {
    Run run = Child.finish(Child.of("64m", ManyCalls.class, Shared.model()).start());
    assertEquals(List.of("10000"), run.lines());
  }

  @Tag("slow")
  @Test
  void commandsStreamAnInputLargerThanTheHeap(@TempDir Path directory)
      throws IOException, InterruptedException {
    int records = 10_000;
    var files = new Workspace(directory);
    Path sources =
        files.file(
            "sources",
            IntStream.range(0, records)
                .mapToObj(n -> "駅" + n + "はどこですか。" + " ".repeat(4_000) + "\n")
                .collect(Collectors.joining()));
    Path targets = files.file("targets", "Where is the station?\n".repeat(records));
    Path output = directory.resolve("output");
    for (List<?> command :
        List.of(
            List.of("translate", sources, "--engine", "example"),
            List.of("translate", sources, "--engine", "neural", "--beam", 2),
            List.of("check", sources, targets))) {
      ProcessBuilder child =
          Child.of("64m", Main.class, command, "-m", Shared.model(), "--format", "json", "-q");
      Child.finish(child.redirectOutput(output.toFile()).start()).lines();
      try (var lines = Files.lines(output)) {
        assertEquals(records, lines.count());
      }
    }
  }

  @Tag("slow")
  @Test
  void alignLearnsFromAnInputLargerThanTheHeapAndLeavesNoFile(@TempDir Path directory)
      throws IOException, InterruptedException {
    int records = 8_000;
    Path corpus = directory.resolve("corpus.tsv");
    try (var out = Files.newBufferedWriter(corpus)) {
      for (int n = 0; n < records; n++) {
        out.write("station " + n + "\tgare " + n + " ".repeat(20_000) + "\n");
      }
    }
    Path temporary = Files.createDirectory(directory.resolve("temporary"));
    Path output = directory.resolve("output");
    ProcessBuilder child = Child.of("128m", Main.class, "align", corpus, "--tokenized", "-q");
    child.command().add(1, "-Djava.io.tmpdir=" + temporary);
    Child.finish(child.redirectOutput(output.toFile()).start()).lines();
    try (var lines = Files.lines(output);
        var left = Files.list(temporary)) {
      assertEquals(List.of((long) records, 0L), List.of(lines.count(), left.count()));
    }
  }

  /** Counts a file's segments, one at a time or all at once. */
  static final class CountSegments {
    public static void main(String[] args) throws IOException {
      Corpus corpus = Corpus.of(Path.of(args[0]));
      if (args[1].equals("hold")) {
        System.out.println(corpus.readAll().size());
        return;
      }
      int count = 0;
      try (var segments = corpus.open()) {
        for (; segments.hasNext(); segments.next()) {
          count++;
        }
      }
      System.out.println(count);
    }
  }

  @Test
  void aLargeTmxFileIsNotHeld(@TempDir Path directory) throws IOException, InterruptedException {
    String seg = "<seg>" + "word ".repeat(100) + "</seg>";
    String unit =
        "\n<tu><tuv xml:lang='en'>" + seg + "</tuv><tuv xml:lang='fr'>" + seg + "</tuv></tu>";
    Path file =
        new Workspace(directory)
            .file("large.tmx", "<tmx><body>" + unit.repeat(20_000) + "</body></tmx>");
    Run streamed = Child.finish(Child.of("12m", CountSegments.class, file, "stream").start());
    assertEquals(List.of("20000"), streamed.lines());
    Run held = Child.finish(Child.of("12m", CountSegments.class, file, "hold").start());
    assertTrue(held.err().contains("OutOfMemoryError"), "the heap is too large to prove it");
  }

  @Test
  void aBatchOfLongLinesStaysSmall() throws IOException {
    byte[] text = ("a".repeat(Corpus.MAX_LINE_LENGTH / 2) + "\n").repeat(5).getBytes(UTF_8);
    try (var lines = Corpus.lines(new ByteArrayInputStream(text), "long", UTF_8)) {
      assertEquals(2, lines.nextBatch(256).size());
    }
  }
}
