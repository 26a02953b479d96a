package org.taiyaku.smt.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.tune.MinimumRisk.Candidate;

/**
 * Tunes weights. Each round adds one search's n-best lists to a pool and optimises over the pool.
 */
public final class Tuner {
  private static final int LIST_SIZE = 50;
  private static final int FEWEST_SENTENCES = 20;
  private static final int ENOUGH_SENTENCES = 100;
  // Bounds the time that tuning takes, however large the development set.
  private static final int MOST_WORDS = 10_000;

  /**
   * A development sentence, and what gives a translation's BLEU statistics against its reference.
   */
  private record Judged(Sentence source, Function<List<String>, int[]> statistics) {}

  private final List<Judged> sentences;
  private final Workers workers;

  /** Takes the usable pairs of a development set, or an even sample of a large one. */
  public Tuner(List<SentencePair> development, Workers workers) {
    this.workers = workers;
    List<SentencePair> usable = development.stream().filter(SentencePair::isUsable).toList();
    long words = usable.stream().mapToLong(pair -> pair.source().size()).sum();
    int taken =
        (int) (words <= MOST_WORDS ? usable.size() : (long) usable.size() * MOST_WORDS / words);
    sentences =
        IntStream.range(0, taken)
            .mapToObj(k -> usable.get((int) ((long) k * usable.size() / taken)))
            .map(
                pair ->
                    new Judged(pair.source(), Metric.BLEU.against(List.of(pair.target().words()))))
            .toList();
  }

  private Tuner(Workers workers, List<Judged> sentences) {
    this.workers = workers;
    this.sentences = sentences;
  }

  /** A tuner without the sentences of over so many words, as far as enough are left. */
  public Tuner withoutLongerThan(int words) {
    int needed =
        sentences.stream()
            .mapToInt(s -> s.source.size())
            .sorted()
            .limit(ENOUGH_SENTENCES)
            .max()
            .orElse(0);
    return new Tuner(
        workers,
        sentences.stream().filter(s -> s.source.size() <= Math.max(words, needed)).toList());
  }

  /**
   * The weights for some searches that share their features, or the defaults if there are too few
   * sentences. The first search is tuned on {@link MinimalPairs} last.
   *
   * @param penalty how firmly the weights are held near their defaults
   */
  public double[] tune(SentenceDecoder decoder, List<Search> rounds, double penalty) {
    FeatureSet features = rounds.get(0).features();
    double[] weights = features.defaultWeights();
    if (sentences.size() < FEWEST_SENTENCES) {
      return weights;
    }
    List<List<Candidate>> pool =
        sentences.stream().<List<Candidate>>map(s -> new ArrayList<>()).toList();
    for (Search search : rounds) {
      double[] current = weights;
      List<List<Candidate>> lists =
          workers.map(
              "Tuning weights",
              sentences,
              sentence ->
                  decoder
                      .decode(
                          sentence.source, Constraints.NONE, search, current, LIST_SIZE, workers)
                      .stream()
                      .map(c -> new Candidate(c.features(), sentence.statistics.apply(c.words())))
                      .toList());
      for (int s = 0; s < lists.size(); s++) {
        pool.get(s).addAll(lists.get(s));
      }
      weights =
          new MinimumRisk(pool, features.defaultWeights(), penalty)
              .optimise(weights, features.floors());
    }
    return new MinimalPairs(decoder, workers).tune(rounds.get(0), weights);
  }

  /** Whether there are no sentences to tune on or to score. */
  public boolean isEmpty() {
    return sentences.isEmpty();
  }

  /** The BLEU of a way to translate, over cased words. */
  public double bleu(String stage, Function<Sentence, List<String>> translator) {
    var sums = new long[Metric.BLEU.statisticsSize()];
    workers
        .map(
            stage,
            sentences,
            sentence -> sentence.statistics.apply(translator.apply(sentence.source)))
        .forEach(statistics -> Metric.add(sums, statistics));
    return Metric.BLEU.score(sums);
  }
}
