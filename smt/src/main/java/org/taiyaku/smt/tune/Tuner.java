package org.taiyaku.smt.tune;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.decode.Decoder;
import org.taiyaku.smt.decode.Feature;
import org.taiyaku.smt.tune.MinimumRisk.Candidate;

/**
 * Tunes one set of weights for all decoders. Each round adds one decoder's n-best lists to a pool
 * and optimises over the pool; the example-based and the beam decoder take equal turns.
 */
public final class Tuner {
  private static final List<Engine> ROUNDS = List.of(Engine.EXAMPLE, Engine.BEAM);
  private static final int LIST_SIZE = 50;
  private static final int FEWEST_SENTENCES = 20;
  // Bounds the time that tuning takes, however large the development set.
  private static final int MOST_WORDS = 10_000;

  private final List<SentencePair> pairs;
  private final List<Function<List<String>, int[]>> references;
  private final Workers workers;

  /** Takes the usable pairs of a development set, or an even sample of a large one. */
  public Tuner(List<SentencePair> development, Workers workers) {
    this.workers = workers;
    List<SentencePair> usable = development.stream().filter(SentencePair::isUsable).toList();
    long words = usable.stream().mapToLong(pair -> pair.source().size()).sum();
    int taken =
        (int) (words <= MOST_WORDS ? usable.size() : (long) usable.size() * MOST_WORDS / words);
    pairs =
        IntStream.range(0, taken)
            .mapToObj(k -> usable.get((int) ((long) k * usable.size() / taken)))
            .toList();
    references = pairs.stream().map(p -> Metric.BLEU.against(List.of(p.target().words()))).toList();
  }

  /** The tuned weights, or the defaults if there are too few sentences to learn from. */
  public double[] tune(Decoder decoder) {
    double[] weights = Feature.defaultWeights();
    if (pairs.size() < FEWEST_SENTENCES) {
      return weights;
    }
    List<List<Candidate>> pool =
        pairs.stream().<List<Candidate>>map(p -> new ArrayList<>()).toList();
    for (Engine engine : ROUNDS) {
      double[] current = weights;
      List<List<Candidate>> lists =
          forEachPair("Tuning weights", s -> candidates(decoder, engine, current, s));
      for (int s = 0; s < pairs.size(); s++) {
        pool.get(s).addAll(lists.get(s));
      }
      weights = new MinimumRisk(pool, Feature.defaultWeights()).optimise(weights, Feature.floors());
    }
    return weights;
  }

  private List<Candidate> candidates(Decoder decoder, Engine engine, double[] weights, int s) {
    return decoder
        .decode(pairs.get(s).source(), Options.of(engine), weights, LIST_SIZE, workers)
        .stream()
        .map(c -> new Candidate(c.features(), references.get(s).apply(c.words())))
        .toList();
  }

  /** Translates a pair's source with an engine. */
  public interface Translator {
    /** The translation's words. */
    List<String> translate(SentencePair pair, Engine engine);
  }

  /** Each engine's BLEU over cased words; nothing if there are no pairs. */
  public Map<Engine, Double> evaluate(Translator translator) {
    var scores = new EnumMap<Engine, Double>(Engine.class);
    for (Engine engine : pairs.isEmpty() ? List.<Engine>of() : List.of(Engine.values())) {
      var sums = new long[Metric.BLEU.statisticsSize()];
      forEachPair(
              "Scoring the " + engine + " engine",
              s -> references.get(s).apply(translator.translate(pairs.get(s), engine)))
          .forEach(statistics -> Metric.add(sums, statistics));
      scores.put(engine, Metric.BLEU.score(sums));
    }
    return scores;
  }

  private <T> List<T> forEachPair(String stage, IntFunction<T> task) {
    var done = new AtomicInteger();
    return workers.map(
        IntStream.range(0, pairs.size()).boxed().toList(),
        s -> {
          T result = task.apply(s);
          workers.progress().update(stage, done.incrementAndGet(), pairs.size());
          return result;
        });
  }
}
