package org.taiyaku.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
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
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.memory.SentenceIndex;

/** Top-10 search against a full scan. Setting up fails unless they give the same lists. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx1g")
public class RetrievalBenchmark {
  private static final int QUERIES = 50;
  private static final int TOP = 10;
  private static final double ALPHA = TranslationMemory.DEFAULT_ALPHA;

  @Param(Sample.SYNTHETIC)
  public String corpus = Sample.SYNTHETIC;

  private SentenceIndex index = new SentenceIndex(0);
  private List<int[]> queries = List.of();

  @Setup
  public void store() throws IOException {
    Sample sample = Sample.of(corpus, QUERIES);
    var words = new Vocabulary.Builder(0);
    index = index.add(ids(sample.stored(), words));
    queries = ids(sample.queries(), words);
    for (int[] query : queries) {
      if (!index
          .search(query, TOP, ALPHA, SentenceIndex.NONE)
          .equals(index.scan(query, TOP, ALPHA, SentenceIndex.NONE))) {
        throw new IllegalStateException("search and scan differ");
      }
    }
  }

  private static List<int[]> ids(List<SentencePair> pairs, Vocabulary.Builder words) {
    return pairs.stream()
        .map(pair -> pair.source().words().stream().mapToInt(words::add).toArray())
        .toList();
  }

  @Benchmark
  @OperationsPerInvocation(QUERIES)
  public void search(Blackhole sink) {
    queries.forEach(query -> sink.consume(index.search(query, TOP, ALPHA, SentenceIndex.NONE)));
  }

  @Benchmark
  @OperationsPerInvocation(QUERIES)
  public void fullScan(Blackhole sink) {
    queries.forEach(query -> sink.consume(index.scan(query, TOP, ALPHA, SentenceIndex.NONE)));
  }
}
