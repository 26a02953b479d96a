package org.taiyaku.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.taiyaku.CheckOptions;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;

/**
 * How long each kind of call can go without asking whether it is cancelled, in CPU seconds on one
 * thread. It prints the longest gaps of each job, with the places that asked before and after.
 *
 * <pre>
 * train SOURCE TARGET PAIRS ENGINES    train ALL, NEURAL or STATISTICAL, with a tiny network
 * learn SOURCE TARGET PAIRS            align and check with no model
 * use SOURCE TARGET MODEL              translate, check, align, rerank and add 1,000 words
 * </pre>
 */
public final class Cancellation {
  private static final long SHOWN_FROM = Long.getLong("gap.milliseconds", 200) * 1_000_000;
  // A search repeats one step until it ends, so its first seconds show its gaps.
  private static final long SEARCH_LIMIT = 3_000_000_000L;

  private Cancellation() {}

  @FunctionalInterface
  private interface Job {
    Object run(Workers workers) throws IOException;
  }

  private static final class Watch implements Progress {
    private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    private final Map<String, Long> gaps = new TreeMap<>();
    private final long start = clock.getCurrentThreadCpuTime();
    private final long limit;
    private long last = start;
    private long lastWall = System.nanoTime();
    private long longest;
    private String stage = "start";

    Watch(long limit) {
      this.limit = limit;
    }

    @Override
    public void update(String newStage, long done, long total) {
      stage = newStage;
    }

    @Override
    public boolean cancelled() {
      // The CPU clock is slow to read, and cannot have moved further than the wall clock.
      if (System.nanoTime() - lastWall > 1_000_000) {
        long gap = clock.getCurrentThreadCpuTime() - last;
        longest = Math.max(longest, gap);
        if (gap >= SHOWN_FROM) {
          gaps.merge("after " + stage + ", up to " + place(), gap, Math::max);
        }
        last = clock.getCurrentThreadCpuTime();
        lastWall = System.nanoTime();
      }
      return last - start > limit;
    }

    private static String place() {
      return StackWalker.getInstance()
          .walk(
              frames ->
                  frames
                      .filter(
                          frame ->
                              frame
                                  .getClassName()
                                  .matches("org\\.taiyaku\\.(?!benchmarks|core\\.Workers).*"))
                      .limit(3)
                      .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                      .reduce((inner, outer) -> inner + " < " + outer)
                      .orElse("the end"));
    }
  }

  /** See the class's description for the arguments. */
  public static void main(String[] args) throws IOException {
    List<Segment> corpus = Corpus.of(Path.of(args[1]), Path.of(args[2])).readAll();
    if (args[0].equals("train")) {
      train(corpus.subList(0, Integer.parseInt(args[3])), TrainOptions.Engines.valueOf(args[4]));
    } else if (args[0].equals("learn")) {
      learn(corpus.subList(0, Integer.parseInt(args[3])));
    } else {
      use(corpus, Taiyaku.load(Path.of(args[3])));
    }
  }

  private static void train(List<Segment> corpus, TrainOptions.Engines engines) throws IOException {
    var options =
        TrainOptions.DEFAULT
            .withEngines(engines)
            .withNeural(NeuralOptions.DEFAULT.withSizes(16, 16, 16).withEpochs(1));
    measure("train", Long.MAX_VALUE, workers -> Taiyaku.train(Corpus.of(corpus), options, workers));
  }

  private static void learn(List<Segment> corpus) throws IOException {
    measure(
        "check alone",
        Long.MAX_VALUE,
        workers -> Taiyaku.checkCorpus(corpus, CheckOptions.DEFAULT, false, workers));
    for (Aligner.Method method : List.of(Aligner.Method.BEST, Aligner.Method.IBM5)) {
      measure(
          "align " + method,
          Long.MAX_VALUE,
          workers -> Taiyaku.alignCorpus(corpus, Aligner.Options.of(method), false, workers));
    }
  }

  private static void use(List<Segment> corpus, Taiyaku loaded) throws IOException {
    Taiyaku model = loaded.withTokenized(loaded.wasTrainedTokenized());
    String source = longest(corpus, Segment::source);
    String target = longest(corpus, Segment::target);
    List<Segment> pair = List.of(Segment.of("long", 1, "", source, target));
    List<Segment> first = corpus.subList(0, 1);
    measure(
        "unpack the detector",
        Long.MAX_VALUE,
        workers -> model.check(first, CheckOptions.DEFAULT, workers));
    for (Engine engine : model.engines()) {
      TranslateOptions options = TranslateOptions.DEFAULT.withEngine(engine);
      measure(
          "unpack " + engine,
          Long.MAX_VALUE,
          workers -> model.translate(List.of(first.get(0).source() + " x"), options, workers));
      measure(
          "translate " + engine,
          SEARCH_LIMIT,
          workers -> model.translate(List.of(source), options, workers));
    }
    for (OmissionDetector.Score score :
        List.of(OmissionDetector.Score.BEST, OmissionDetector.Score.BT_P)) {
      if (score.usesAligner() || model.engines().contains(Engine.NEURAL)) {
        measure(
            "check " + score,
            SEARCH_LIMIT,
            workers -> model.check(pair, CheckOptions.DEFAULT.withScore(score), workers));
      }
    }
    measure(
        "align", SEARCH_LIMIT, workers -> model.align(pair, Aligner.Symmetrization.UNION, workers));
    var list = Collections.nCopies(20, new Translation.Alternative(target, 0));
    measure(
        "rerank",
        SEARCH_LIMIT,
        workers -> model.rerank(List.of(source), List.of(list), Reranker.Mode.BOTH, workers));
    measure("add a long pair", Long.MAX_VALUE, workers -> model.add(pair, workers));
    measure(
        "add 5,000 pairs", Long.MAX_VALUE, workers -> model.add(corpus.subList(0, 5000), workers));
  }

  /** The corpus's first plain words, as one sentence just within the limit. */
  private static String longest(List<Segment> corpus, Function<Segment, String> side) {
    return corpus.stream()
        .flatMap(segment -> Sentence.ofTokens(side.apply(segment)).words().stream())
        .filter(word -> word.chars().allMatch(Character::isLetter))
        .limit(Sentence.MAX_WORDS)
        .collect(Collectors.joining(" "));
  }

  private static void measure(String name, long limit, Job job) throws IOException {
    var watch = new Watch(limit);
    String end = "done";
    try (var workers = new Workers(1, watch)) {
      Objects.requireNonNull(job.run(workers));
      workers.checkCancelled();
    } catch (CancellationException e) {
      end = "cancelled";
    }
    System.out.printf(
        Locale.ROOT,
        "%-22s longest gap %.2f s, %s after %.1f s%n",
        name,
        watch.longest / 1e9,
        end,
        (watch.last - watch.start) / 1e9);
    watch.gaps.forEach(
        (place, gap) -> System.out.printf(Locale.ROOT, "    %.2f s %s%n", gap / 1e9, place));
  }
}
