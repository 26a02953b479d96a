package org.taiyaku.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Prints Markdown tables of the neural kernels on both paths and, given {@code MODEL SOURCE TARGET}
 * for a tokenised corpus, of training and translating end to end.
 */
public final class Suite {
  private static final String VECTOR = "--add-modules=jdk.incubator.vector";

  private Suite() {}

  /** See the class's description for the arguments. */
  public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
    if (args.length != 0 && args.length != 3) {
      System.err.println("usage: Suite [MODEL SOURCE TARGET]");
      System.exit(2);
    }
    double peak = run(true, "org.taiyaku.benchmarks.FmaPeak");
    System.out.printf(
        Locale.ROOT, "JDK %s; one core peaks at %.0f GFLOP/s.%n%n", Runtime.version(), peak);
    printKernels(peak);
    if (args.length == 3) {
      System.out.println("\n| Job | Threads | Vector | Portable |\n|---|---|---|---|");
      printJob("Training, target tokens a second", "train", 1, args[1], args[2]);
      printJob("Training, target tokens a second", "train", 2, args[1], args[2]);
      printJob("Training one direction, target tokens a second", "forward", 2, args[1], args[2]);
      printJob("Beam 20, sentences a second", "none", 1, args[0], args[1]);
      printJob("Beam 20, sentences a second", "none", 2, args[0], args[1]);
      printJob("Beam 20 with reranking, sentences a second", "both", 2, args[0], args[1]);
      printJob("Beam 5, one sentence at a time, sentences a second", "single", 1, args[0], args[1]);
    }
  }

  private static void printKernels(double peak) throws RunnerException {
    var options =
        new OptionsBuilder()
            .include("\\.(Gemm|Layer|BeamStep)Benchmark\\.")
            .addProfiler(GCProfiler.class)
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true)
            .build();
    System.out.println(
        "| Kernel | Path | Microseconds | GFLOP/s | Share of peak | Bytes allocated |\n|---|---|---|---|---|---|");
    for (RunResult result : new Runner(options).run()) {
      BenchmarkParams params = result.getParams();
      String method = params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
      String shape = params.getParam("shape");
      boolean beam = method.equals("step");
      double flops =
          shape != null ? GemmBenchmark.flops(shape) : beam ? BeamStepBenchmark.FLOPS : 0;
      double microseconds = result.getPrimaryResult().getScore();
      double rate = flops / microseconds / 1000;
      var allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f | %s | %.0f |%n",
          shape != null ? "GEMM " + shape : beam ? "beam step" : method,
          params.getParam("path"),
          microseconds,
          flops == 0 ? "|" : String.format(Locale.ROOT, "%.1f | %.0f%%", rate, 100 * rate / peak),
          allocated == null ? Double.NaN : allocated.getScore());
    }
  }

  private static void printJob(String name, String job, int threads, String first, String second)
      throws IOException, InterruptedException {
    String[] command = {EndToEnd.class.getName(), job, Integer.toString(threads), first, second};
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.0f | %.0f |%n",
        name,
        threads,
        run(true, command),
        run(false, command));
  }

  /** Runs a class in a JVM of its own, and returns the number that it prints. */
  private static double run(boolean vector, String... mainAndArguments)
      throws IOException, InterruptedException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(vector ? List.of(VECTOR, "-XX:+UseParallelGC") : List.of());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(mainAndArguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    if (process.waitFor() != 0) {
      throw new IOException(String.join("\n", lines));
    }
    return Double.parseDouble(lines.get(lines.size() - 1));
  }
}
