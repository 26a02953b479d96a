package org.taiyaku.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.climb.Climbs;
import org.taiyaku.smt.search.climb.Operator;

/**
 * A whole climb from the closest example, and one pass of each operator, scored by difference and
 * by full rescoring. Setting up fails unless both ways end at the same translations.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx1g")
public class ClimbBenchmark {
  private static final int SENTENCES = 40;

  @Param(Sample.SYNTHETIC)
  public String corpus = Sample.SYNTHETIC;

  /** How many pairs to train on, since every fork trains anew. */
  @Param("10000")
  public int pairs;

  @Param({"false", "true"})
  public boolean fullRescoring;

  private List<Climbs> sentences = List.of();
  private List<Climbs.Start> starts = List.of();

  /** The operator that {@link #operator} times. */
  @State(Scope.Benchmark)
  public static class Choice {
    @Param public Operator operator = Operator.TRANSLATE_WORDS;
  }

  @Setup
  public void train() throws IOException {
    Sample sample = Sample.of(corpus, SENTENCES);
    List<SentencePair> stored = sample.stored().stream().limit(pairs).toList();
    var links =
        Aligner.trainAndAlign(stored, Aligner.Options.DEFAULT, Workers.CALLER).alignments().stream()
            .map(Alignment::wordLinks)
            .toList();
    var models = Models.train(stored, links, TrainingOptions.DEFAULT.order(), Workers.CALLER);
    var decoder = new SentenceDecoder(models, stored);
    sentences = sample.queries().stream().map(pair -> new Climbs(decoder, pair.source())).toList();
    for (Climbs sentence : sentences) {
      if (!sentence.start().climb(false).equals(sentence.start().climb(true))) {
        throw new IllegalStateException("the two ways of scoring climb differently");
      }
    }
  }

  /** Starts afresh, so that no call gains from what the last one remembered. */
  @Setup(Level.Invocation)
  public void start() {
    starts = sentences.stream().map(Climbs::start).toList();
  }

  @Benchmark
  @OperationsPerInvocation(SENTENCES)
  public void climb(Blackhole sink) {
    starts.forEach(start -> sink.consume(start.climb(fullRescoring)));
  }

  @Benchmark
  @OperationsPerInvocation(SENTENCES)
  public void operator(Choice choice, Blackhole sink) {
    starts.forEach(start -> sink.consume(start.tryAll(choice.operator, fullRescoring)));
  }
}
