package org.taiyaku.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.ibm.AlignmentClimb;
import org.taiyaku.smt.align.ibm.AlignmentModel;
import org.taiyaku.smt.align.ibm.Hmm;
import org.taiyaku.smt.align.ibm.IbmDirection;
import org.taiyaku.smt.align.ibm.Model4;

/** The aligners' inner steps, each on one pair of about 20 words a side from a seeded corpus. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class AlignmentBenchmark {
  private static final int PAIRS = 512;
  private static final int LENGTH = 20;
  private static final int WORDS = 500;

  private final SentencePair[] pairs = new SentencePair[PAIRS];
  private final float[][][] t = new float[PAIRS][][];
  private final AlignmentClimb[] climbs = new AlignmentClimb[PAIRS];
  private Bitext corpus;
  private Hmm hmm;
  private ExpectedCounts counts;
  private Model4 model4;
  private Aligner best;
  private int pair;

  @Setup
  public void setUp() {
    var random = new Random(1);
    Arrays.setAll(pairs, n -> invent(random));
    corpus =
        NumberedCorpus.of(
                LocalShards.inMemory(List.of(List.of(pairs)), Workers.CALLER), Integer.MAX_VALUE)
            .gather();
    IbmDirection trained = IbmDirection.hmm(corpus, Workers.CALLER);
    hmm = (Hmm) trained.model();
    counts = new ExpectedCounts(hmm.countSize());
    var paths = new int[PAIRS][];
    Arrays.setAll(t, n -> trained.lexicon().matrix(corpus.f()[n], corpus.e()[n]));
    Arrays.setAll(paths, n -> hmm.viterbi(corpus.e()[n], t[n]));
    model4 = Model4.estimate(corpus, paths, Workers.CALLER);
    Arrays.setAll(climbs, n -> model4.climb(corpus.f()[n], corpus.e()[n], paths[n]));
    Arrays.stream(climbs).forEach(AlignmentClimb::toLocalOptimum);
    best = Aligner.train(List.of(pairs), Aligner.Options.DEFAULT, Workers.CALLER);
  }

  /** Words by Zipf's law, translated one by one, with some dropped, added or exchanged. */
  private static SentencePair invent(Random random) {
    var source = new ArrayList<String>();
    var target = new ArrayList<String>();
    for (int i = 0; i < LENGTH; i++) {
      int word = (int) Math.pow(WORDS, random.nextDouble());
      source.add("s" + word);
      if (random.nextInt(10) > 0) {
        target.add(Math.max(0, target.size() - (word % 5 == 0 ? 1 : 0)), "t" + word);
      }
      if (random.nextInt(10) == 0) {
        target.add("particle");
      }
    }
    return SentencePair.ofTokens(String.join(" ", source), String.join(" ", target));
  }

  private int next() {
    pair = (pair + 1) % PAIRS;
    return pair;
  }

  /** Forward-backward in one direction, with the jump counts. */
  @Benchmark
  public AlignmentModel.Expectation hmmExpectation() {
    int n = next();
    return hmm.expect(corpus.f()[n], corpus.e()[n], t[n], counts);
  }

  @Benchmark
  public int[] hmmViterbi() {
    int n = next();
    return hmm.viterbi(corpus.e()[n], t[n]);
  }

  /** Every move and swap, each scored by its difference. */
  @Benchmark
  public double model4Neighbourhood() {
    int n = next();
    int m = corpus.f()[n].length;
    double most = Double.NEGATIVE_INFINITY;
    for (int j = 0; j < m; j++) {
      for (int i = 0; i <= LENGTH; i++) {
        most = Math.max(most, climbs[n].moveGain(j, i));
      }
      for (int other = j + 1; other < m; other++) {
        most = Math.max(most, climbs[n].swapGain(j, other));
      }
    }
    return most;
  }

  /** The same neighbourhood with every alignment scored in full: the peer of the one above. */
  @Benchmark
  public double model4NeighbourhoodRescored() {
    int n = next();
    AlignmentClimb climb = climbs[n];
    int[] a = climb.alignment();
    double most = Double.NEGATIVE_INFINITY;
    for (int j = 0; j < a.length; j++) {
      for (int i = 0; i <= LENGTH; i++) {
        climb.move(j, i);
        most = Math.max(most, climb.score());
      }
      climb.move(j, a[j]);
      for (int other = j + 1; other < a.length; other++) {
        climb.swap(j, other);
        most = Math.max(most, climb.score());
        climb.swap(j, other);
      }
    }
    return most;
  }

  /** The default aligner from text to links, in both directions. */
  @Benchmark
  public Alignment alignOnePair() {
    return best.align(pairs[next()]);
  }
}
