package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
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

/** Many threads and long inputs change no result and leave nothing behind in memory. */
class LoadTest {
  private static final long SLACK = 1 << 20;

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Every kind of call in turn, each on a text of its own, so that a cache would keep growing. */
  private static Object call(Taiyaku model, int n) {
    String source = Workspace.SOURCE.replace("京都", List.of("空港", "駅", "銀行").get(n % 3) + n);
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

  /** Returns how much the heap grew after the first tenth of the calls. */
  private static long share(int calls) throws IOException {
    Taiyaku alone = Taiyaku.load(Shared.model());
    int[] expected =
        IntStream.range(0, calls).map(n -> call(alone, n).toString().hashCode()).toArray();
    Taiyaku shared = Taiyaku.load(Shared.model());
    var found = new int[calls];
    int tenth = calls / 10;
    try (var workers = new Workers(16, Progress.NONE)) {
      workers.forEach(tenth, n -> found[n] = call(shared, n).toString().hashCode());
      long early = liveHeap();
      workers.forEach(
          calls - tenth, n -> found[tenth + n] = call(shared, tenth + n).toString().hashCode());
      long late = liveHeap();
      // Both models are still in use, so neither was collected between the two readings.
      assertEquals(alone.info(), shared.info());
      assertArrayEquals(expected, found);
      return late - early;
    }
  }

  @Test
  void sixteenThreadsGetTheSingleThreadedResults() throws IOException {
    long growth = share(400);
    assertTrue(growth < 4 * SLACK, growth + " bytes");
  }

  @Tag("slow")
  @Test
  void tenThousandCallsLeaveMemoryFlat() throws IOException {
    long growth = share(10_000);
    assertTrue(growth < SLACK, growth + " bytes");
  }

  /** The live heap after a tenth of a command's output, and at its end. */
  private static List<Long> heapWhileWriting(int records, Object... args) {
    var heaps = new ArrayList<Long>();
    var out =
        new OutputStream() {
          private int lines;

          @Override
          public void write(int b) {
            if (b == '\n'
                && ++lines % (records / 10) == 0
                && (heaps.isEmpty() || lines == records)) {
              heaps.add(liveHeap());
            }
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            IntStream.range(offset, offset + length).forEach(i -> write(bytes[i]));
          }
        };
    assertEquals(
        0,
        Main.run(
            new Terminal(
                InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false, false),
            Run.strings(args)));
    return heaps;
  }

  @Tag("slow")
  @Test
  void tenTimesTheInputTakesTheSameHeap(@TempDir Path directory) throws IOException {
    int records = 5120;
    var files = new Workspace(directory);
    Path sources =
        files.file(
            "sources",
            IntStream.range(0, records)
                .mapToObj(n -> "駅" + n + "はどこですか。\n")
                .collect(Collectors.joining()));
    Path targets = files.file("targets", "Where is the station?\n".repeat(records));
    List<Object> json = List.of("-m", Shared.model(), "--format", "json", "--threads", 1);
    for (List<Long> heaps :
        List.of(
            heapWhileWriting(records, "translate", json, sources, "--engine", "example"),
            heapWhileWriting(
                records, "translate", json, sources, "--engine", "neural", "--beam", 2),
            heapWhileWriting(records, "check", json, sources, targets))) {
      assertTrue(heaps.get(1) - heaps.get(0) < SLACK, heaps.toString());
    }
  }

  @Test
  void aLargeTmxFileIsNotHeld(@TempDir Path directory) throws IOException {
    String unit =
        "\n  <tu><tuv xml:lang='en'><seg>a</seg></tuv><tuv xml:lang='fr'><seg>b</seg></tuv></tu>";
    Path file =
        new Workspace(directory)
            .file("large.tmx", "<tmx><body>" + unit.repeat(60_000) + "</body></tmx>");
    long before = liveHeap();
    try (var segments = Corpus.of(file).open()) {
      while (segments.next().line() < 59_000) {}
      long growth = liveHeap() - before;
      assertTrue(growth < SLACK, growth + " bytes");
    }
  }

  @Test
  void aBatchOfLongLinesStaysSmall() throws IOException {
    byte[] text = ("a".repeat(Corpus.MAX_LINE_LENGTH / 2) + "\n").repeat(5).getBytes(UTF_8);
    try (var lines = Corpus.lines(new ByteArrayInputStream(text), "long", UTF_8)) {
      assertEquals(2, lines.nextBatch(256).size());
    }
  }
}
