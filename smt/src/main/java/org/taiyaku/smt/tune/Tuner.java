package org.taiyaku.smt.tune;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.decode.Decoded;
import org.taiyaku.smt.decode.Decoder;
import org.taiyaku.smt.decode.Feature;
import org.taiyaku.smt.decode.PhraseFeature;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.tune.MinimumRisk.Candidate;

/**
 * Tunes weights. Each round adds one decoder's n-best lists to a pool and optimises over the pool.
 * The word-based decoders share one set, for which the example-based and the beam decoder take
 * equal turns. The phrase-based decoder has its own.
 */
public final class Tuner {
  private static final List<Engine> ROUNDS = List.of(Engine.EXAMPLE, Engine.BEAM);
  private static final int PHRASE_ROUNDS = 2;
  private static final double PENALTY = 150;
  // More features overfit sooner.
  private static final double PHRASE_PENALTY = 600;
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

  /** The word-based decoders' weights, or the defaults if there are too few sentences. */
  public double[] tune(Decoder decoder) {
    List<Search> rounds =
        ROUNDS.stream()
            .<Search>map(
                engine ->
                    (source, weights) ->
                        decoder.decode(source, Options.of(engine), weights, LIST_SIZE, workers))
            .toList();
    return tune(rounds, Feature.defaultWeights(), Feature.floors(), PENALTY);
  }

  /** The same for the phrase-based decoder. */
  public double[] tunePhrases(Decoder decoder, Predictors predictors) {
    int beam = Options.of(Engine.PHRASE).beam();
    Search search =
        (source, weights) ->
            decoder.decodePhrases(source, predictors, weights, beam, LIST_SIZE, workers);
    return tune(
        Collections.nCopies(PHRASE_ROUNDS, search),
        PhraseFeature.defaultWeights(),
        PhraseFeature.floors(),
        PHRASE_PENALTY);
  }

  private interface Search {
    List<Decoded> nbest(Sentence source, double[] weights);
  }

  private double[] tune(List<Search> rounds, double[] defaults, double[] floors, double penalty) {
    double[] weights = defaults;
    if (pairs.size() < FEWEST_SENTENCES) {
      return weights;
    }
    List<List<Candidate>> pool =
        pairs.stream().<List<Candidate>>map(p -> new ArrayList<>()).toList();
    for (Search search : rounds) {
      double[] current = weights;
      List<List<Candidate>> lists =
          forEachPair("Tuning weights", s -> candidates(search, current, s));
      for (int s = 0; s < pairs.size(); s++) {
        pool.get(s).addAll(lists.get(s));
      }
      weights = new MinimumRisk(pool, defaults, penalty).optimise(weights, floors);
    }
    return weights;
  }

  private List<Candidate> candidates(Search search, double[] weights, int s) {
    return search.nbest(pairs.get(s).source(), weights).stream()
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
