package org.taiyaku.benchmarks.encoders;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * {@code CheckSpeed FOLDER SOURCE TARGET THREADS} times a warm encoder's check of all the pairs at
 * once, and of the first few one by one. {@code peers/encoders.py speed} is its peer.
 */
public final class CheckSpeed {
  private static final int FEW = 30;

  private CheckSpeed() {}

  /** Runs the command. */
  public static void main(String[] args) throws IOException {
    Taiyaku model = Taiyaku.load(Path.of(args[0]));
    List<Segment> segments = Corpus.of(Path.of(args[1]), Path.of(args[2])).readAll();
    List<Segment> few = segments.subList(0, Math.min(FEW, segments.size()));
    try (var workers = new Workers(Integer.parseInt(args[3]), Progress.NONE)) {
      model.check(few, CheckOptions.DEFAULT, workers);
      time("together", segments.size(), () -> model.check(segments, CheckOptions.DEFAULT, workers));
      time(
          "one by one",
          few.size(),
          () -> few.forEach(each -> model.check(List.of(each), CheckOptions.DEFAULT, workers)));
    }
  }

  private static void time(String how, int pairs, Runnable work) {
    double started = System.nanoTime() / 1e9;
    double cpuStarted = cpuSeconds();
    work.run();
    System.out.printf(
        Locale.ROOT,
        "%s: %.1f pairs a second, %.1f a CPU second%n",
        how,
        pairs / (System.nanoTime() / 1e9 - started),
        pairs / (cpuSeconds() - cpuStarted));
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }
}
