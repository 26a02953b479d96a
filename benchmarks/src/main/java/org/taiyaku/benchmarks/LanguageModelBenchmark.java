package org.taiyaku.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.smt.lm.KneserNey;
import org.taiyaku.smt.lm.NgramModel;

/** One language-model look-up, from (state, word) to (probability, state), over unseen text. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx1g")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method first.
public class LanguageModelBenchmark {
  private static final int WORDS = 10_000;

  @Param(Sample.SYNTHETIC)
  public String corpus = Sample.SYNTHETIC;

  @Param({"3", "5"})
  public int order;

  private NgramModel model;
  private int[] text;

  @Setup
  public void train() throws IOException {
    Sample sample = Sample.of(corpus, 2000);
    var words = new Vocabulary.Builder(NgramModel.RESERVED);
    List<int[]> stored = sample.stored().stream().map(pair -> ids(pair, words)).toList();
    text =
        sample.queries().stream()
            .flatMapToInt(
                pair ->
                    IntStream.concat(IntStream.of(ids(pair, words)), IntStream.of(NgramModel.END)))
            .toArray();
    model = KneserNey.estimate(stored, words.build().size(), order);
  }

  private static int[] ids(SentencePair pair, Vocabulary.Builder words) {
    return pair.target().words().stream().mapToInt(words::add).toArray();
  }

  @Benchmark
  @OperationsPerInvocation(WORDS)
  public float lookUp() {
    float total = 0;
    int state = model.start();
    for (int n = 0, i = 0; n < WORDS; n++, i = i + 1 == text.length ? 0 : i + 1) {
      long step = model.step(state, text[i]);
      total += NgramModel.logProbability(step);
      state = text[i] == NgramModel.END ? model.start() : NgramModel.state(step);
    }
    return total;
  }
}
