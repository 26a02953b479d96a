package org.taiyaku.smt.tune;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.search.PreparedSentence;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.tune.MinimumRisk.Candidate;

/**
 * Tunes searches' weights in one pass over a development set. Each round decodes more of its
 * sentences under the latest weights, and optimises over all the n-best lists so far.
 */
public final class Tuner {
  private static final int LIST_SIZE = 50;
  private static final int FEWEST_SENTENCES = 20;
  // The percentage of the sentences that have been decoded when each round ends.
  private static final List<Integer> ROUNDS = List.of(15, 45, 100);
  // A task's other searches skip long sentences, and rounds that start with this many lists.
  private static final int LONGEST_FOR_OTHERS = 24;
  private static final int SENTENCES_FOR_OTHERS = 100;
  // Bounds the time that tuning takes, however large the development set.
  private static final int MOST_WORDS = 10_000;

  /**
   * One set of weights to tune.
   *
   * @param search the search that is scored
   * @param others searches that share its features, and so show errors that it does not make
   * @param penalty how firmly the weights are held near their defaults
   */
  public record Task(Search search, List<Search> others, double penalty) {}

  /**
   * A task's weights, and the BLEU of the translations that they pick from its search's lists. With
   * too few sentences they are the defaults.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Tuned(double[] weights, double bleu) {}

  /**
   * A development sentence, and what gives a translation's BLEU statistics against its reference.
   */
  private record Judged(Sentence source, Function<List<String>, int[]> statistics) {}

  /** One sentence's candidates: the scored search's, and those of all the task's searches. */
  private record Lists(List<Candidate> own, List<Candidate> all) {}

  private final List<Judged> sentences;
  private final Workers workers;

  /** Takes the usable pairs of a development set, or a random sample of a large one. */
  public Tuner(List<SentencePair> development, Workers workers) {
    this.workers = workers;
    var usable = new ArrayList<>(development.stream().filter(SentencePair::isUsable).toList());
    Collections.shuffle(usable, new Random(1));
    long words = usable.stream().mapToLong(pair -> pair.source().size()).sum();
    sentences =
        usable.stream()
            .limit(words <= MOST_WORDS ? usable.size() : (long) usable.size() * MOST_WORDS / words)
            .map(
                pair ->
                    new Judged(pair.source(), Metric.BLEU.against(List.of(pair.target().words()))))
            .toList();
  }

  /** A result for each task. They go together, so that a sentence's evidence is gathered once. */
  public List<Tuned> tune(SentenceDecoder decoder, List<Task> tasks) {
    List<Pool> pools = tasks.stream().map(Pool::new).toList();
    int from = 0;
    for (int percent : ROUNDS) {
      int to = sentences.size() * percent / 100;
      List<List<Lists>> found =
          workers.map(
              "Tuning weights, round " + (ROUNDS.indexOf(percent) + 1),
              sentences.subList(from, to),
              sentence -> {
                var input = decoder.prepare(sentence.source, Constraints.NONE, workers);
                return pools.stream().map(pool -> pool.decode(sentence, input)).toList();
              });
      workers.forEach(
          pools.size(), t -> pools.get(t).learn(found.stream().map(all -> all.get(t)).toList()));
      from = to;
    }
    List<double[]> weights = pools.stream().map(pool -> pool.weights).toList();
    List<double[]> firm =
        sentences.size() < FEWEST_SENTENCES
            ? weights
            : new MinimalPairs(decoder, workers)
                .tune(tasks.stream().map(Task::search).toList(), weights);
    return IntStream.range(0, pools.size())
        .mapToObj(t -> new Tuned(firm.get(t), pools.get(t).bleu()))
        .toList();
  }

  /** Whether there are no sentences to tune on or to score. */
  public boolean isEmpty() {
    return sentences.isEmpty();
  }

  /** The BLEU of a way to translate, over cased words. */
  public double bleu(Function<Sentence, List<String>> translator) {
    return bleu(
        workers.map(
            sentences, sentence -> sentence.statistics.apply(translator.apply(sentence.source))));
  }

  private static double bleu(List<int[]> statistics) {
    var sums = new long[Metric.BLEU.statisticsSize()];
    statistics.forEach(ofSentence -> Metric.add(sums, ofSentence));
    return Metric.BLEU.score(sums);
  }

  /** A task's lists so far, and the weights that suit them. */
  private final class Pool {
    private final Task task;
    private final FeatureSet features;
    private final List<Lists> lists = new ArrayList<>();
    private double[] weights;

    Pool(Task task) {
      this.task = task;
      features = task.search.features();
      weights = features.defaultWeights();
    }

    Lists decode(Judged sentence, PreparedSentence input) {
      Function<Search, Stream<Candidate>> candidates =
          search ->
              input.decode(search, weights, LIST_SIZE, workers).stream()
                  .map(c -> new Candidate(c.features(), sentence.statistics.apply(c.words())));
      List<Candidate> own = candidates.apply(task.search).toList();
      boolean isShort = sentence.source.size() <= LONGEST_FOR_OTHERS;
      Stream<Search> others =
          isShort && lists.size() < SENTENCES_FOR_OTHERS ? task.others.stream() : Stream.of();
      return new Lists(own, Stream.concat(own.stream(), others.flatMap(candidates)).toList());
    }

    void learn(List<Lists> more) {
      lists.addAll(more);
      if (lists.size() >= FEWEST_SENTENCES) {
        List<List<Candidate>> all = lists.stream().map(Lists::all).toList();
        weights =
            new MinimumRisk(all, features.defaultWeights(), task.penalty)
                .optimise(weights, features.floors());
      }
    }

    double bleu() {
      Comparator<Candidate> byScore =
          Comparator.comparingDouble(candidate -> Feature.dot(weights, candidate.features));
      return Tuner.bleu(
          lists.stream().map(list -> Collections.max(list.own, byScore).statistics).toList());
    }
  }
}
