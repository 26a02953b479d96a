package org.taiyaku.rerank;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

/**
 * Orders an n-best list by {@code log p(y | x) − γ Σ_j a_j − λ Σ_j b_j} (Goto and Tanaka 2017,
 * equations 10 and 11). The paper writes the ratio scores there; they differ from these by a
 * constant for each list, and give the same order. A candidate with {@link Candidate#faults} ranks
 * below any that has fewer.
 *
 * @param gamma the weight of the attention score
 * @param lambda the weight of the back-translation score
 */
public record Reranker(double gamma, double lambda) {
  private static final List<Double> GRID = List.of(0.1, 0.2, 0.5, 1.0, 2.0);

  /** Weights for an engine that was not tuned. */
  public static final Reranker UNTUNED = new Reranker(0.2, 0.2);

  /** Which omission scores take part. */
  public enum Mode {
    /** Keeps the decoder's order. */
    NONE,
    /** Attention alone, which costs nothing extra. */
    ATN,
    /** Back translation alone. */
    BT,
    /** Both. */
    BOTH;

    /** Whether the candidates must be translated back. */
    public boolean usesBackTranslation() {
      return this == BT || this == BOTH;
    }

    private boolean usesAttention() {
      return this == ATN || this == BOTH;
    }
  }

  /**
   * The result of tuning.
   *
   * @param reranker the best weights
   * @param bleu what they scored on the development set
   */
  public record Tuned(Reranker reranker, double bleu) {}

  /** Checks the weights. */
  public Reranker {
    if (!(gamma >= 0 && lambda >= 0 && Double.isFinite(gamma + lambda))) {
      throw new IllegalArgumentException("weights must be finite and not negative");
    }
  }

  /**
   * Chooses weights from 0.1, 0.2, 0.5, 1 and 2 by BLEU against one reference for each list. A tie,
   * as when there are no lists, goes to weights of 0.2.
   */
  public static Tuned tune(Mode mode, List<List<Candidate>> lists, List<List<String>> references) {
    var statistics = new int[lists.size()][][];
    for (int s = 0; s < statistics.length; s++) {
      var counter = Metric.BLEU.against(List.of(references.get(s)));
      statistics[s] =
          lists.get(s).stream()
              .map(c -> counter.apply(c.hypothesis().words()))
              .toArray(int[][]::new);
    }
    Reranker untuned = UNTUNED.restrictedTo(mode);
    var best = new Tuned(untuned, untuned.bleu(lists, statistics));
    for (double gamma : mode.usesAttention() ? GRID : List.of(0.0)) {
      for (double lambda : mode.usesBackTranslation() ? GRID : List.of(0.0)) {
        var reranker = new Reranker(gamma, lambda);
        double bleu = reranker.bleu(lists, statistics);
        if (bleu > best.bleu) {
          best = new Tuned(reranker, bleu);
        }
      }
    }
    return best;
  }

  private double bleu(List<List<Candidate>> lists, int[][][] statistics) {
    var sums = new long[Metric.BLEU.statisticsSize()];
    for (int s = 0; s < statistics.length; s++) {
      Metric.add(sums, statistics[s][order(lists.get(s)).get(0)]);
    }
    return Metric.BLEU.score(sums);
  }

  /** These weights, but zero for a score that the mode leaves out. */
  public Reranker restrictedTo(Mode mode) {
    return new Reranker(mode.usesAttention() ? gamma : 0, mode.usesBackTranslation() ? lambda : 0);
  }

  /** What a candidate loses for its omissions: {@code γ Σ_j a_j + λ Σ_j b_j}. */
  public double penalty(Candidate candidate) {
    return Arrays.stream(OmissionScores.combined(gamma, candidate.atn(), lambda, candidate.bt()))
        .sum();
  }

  /** The engine's score of the candidate, less its penalty. Higher is better. */
  public double score(Candidate candidate) {
    return candidate.hypothesis().score() - penalty(candidate);
  }

  /** The list from best to worst. Ties keep their order. */
  public List<Candidate> rerank(List<Candidate> list) {
    return order(list).stream().map(list::get).toList();
  }

  /**
   * The best {@code count} of each list. Only those that could be among them are translated back.
   */
  public List<List<Candidate>> best(
      List<List<Candidate>> lists, int count, Translator backward, Workers workers) {
    return BackTranslationPruning.backTranslate(lists, this, count, backward, workers).stream()
        .map(list -> rerank(list).stream().limit(count).toList())
        .toList();
  }

  /** The places of the list's members, from best to worst. Ties keep their order. */
  public List<Integer> order(List<Candidate> list) {
    double[] scores = list.stream().mapToDouble(this::score).toArray();
    return IntStream.range(0, scores.length)
        .boxed()
        .sorted((a, b) -> compare(list.get(a).faults(), scores[a], list.get(b).faults(), scores[b]))
        .toList();
  }

  /** Negative if the first ranks higher. */
  static int compare(int faults, double score, int otherFaults, double otherScore) {
    return faults == otherFaults ? Double.compare(otherScore, score) : faults - otherFaults;
  }
}
