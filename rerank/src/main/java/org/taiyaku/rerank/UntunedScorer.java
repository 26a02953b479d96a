package org.taiyaku.rerank;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.detect.PairScores;

/**
 * Turns ATN-P and BT-P into probabilities with fixed weights, for networks that come with no corpus
 * to learn a detector from. An addition is an omission with the sides swapped: the network that
 * reads a side gives its ATN-P, and the one that writes it gives its BT-P.
 *
 * @param forward translates the source into the target; null to leave its scores out
 * @param backward the same for the opposite direction
 */
public record UntunedScorer(@Nullable Translator forward, @Nullable Translator backward)
    implements CompletenessScorer {
  // Fitted with t5-small to 230 English-German pairs of newstest2018, each whole and with two to
  // six
  // words deleted, for text in which one segment in twenty has the fault.
  private static final Weights ATN = new Weights(-11.76, 2.06, 3.74, 2);
  private static final Weights BT = new Weights(-9.18, 0.21, 0.77, 10);

  /** A word's log-odds, from its score and its neighbours' mean, each held between 0 and a cap. */
  private record Weights(double bias, double own, double neighbours, double cap) {
    double[] logOdds(double[] scores, int[] words) {
      double[] x =
          Arrays.stream(words).mapToDouble(w -> Math.max(0, Math.min(cap, scores[w]))).toArray();
      return IntStream.range(0, x.length)
          .mapToDouble(
              k ->
                  bias
                      + own * x[k]
                      + neighbours
                          * ((k > 0 ? x[k - 1] : 0) + (k + 1 < x.length ? x[k + 1] : 0))
                          / 2)
          .toArray();
    }
  }

  /** One of the paper's five scores as it defines it, which is no probability. */
  public static CompletenessScorer plain(Models models, Score score) {
    return (pairs, workers) -> {
      List<double[]> scores = PaperScores.ofWords(models, pairs, score, workers);
      return IntStream.range(0, pairs.size())
          .mapToObj(
              s -> {
                PairScores found =
                    PaperScores.verdict(scores.get(s), content(pairs.get(s).source()));
                return new Completeness(
                    new Completeness.Side(found.segment(), found.words(), found.content()),
                    Completeness.Side.clear(pairs.get(s).target().size()),
                    true);
              })
          .toList();
    };
  }

  /** The value from which a {@link #plain} score flags a word. */
  public static double threshold(Models models, Score score) {
    return PaperScores.usual(score, models.reranker());
  }

  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    List<Hypothesis> there = forward == null ? List.of() : forward.scorePairs(pairs, workers);
    List<Hypothesis> back =
        backward == null
            ? List.of()
            : backward.scorePairs(
                pairs.stream().map(pair -> new SentencePair(pair.target(), pair.source())).toList(),
                workers);
    var results = new ArrayList<Completeness>();
    for (int s = 0; s < pairs.size(); s++) {
      Hypothesis ofTarget = there.isEmpty() ? null : there.get(s);
      Hypothesis ofSource = back.isEmpty() ? null : back.get(s);
      boolean judged = ofSource != null || (ofTarget != null && ofTarget.attention().length > 0);
      results.add(
          new Completeness(
              side(pairs.get(s).source(), ofTarget, ofSource),
              side(pairs.get(s).target(), ofSource, ofTarget),
              judged));
    }
    return results;
  }

  /** A side has a fault unless none of its words has: {@code 1 − Π (1 − p)}. */
  private static Completeness.Side side(
      Sentence side, @Nullable Hypothesis reading, @Nullable Hypothesis writing) {
    boolean[] content = content(side);
    int[] words = IntStream.range(0, content.length).filter(w -> content[w]).toArray();
    var evidence = new ArrayList<double[]>();
    if (reading != null && reading.attention().length > 0) {
      evidence.add(ATN.logOdds(OmissionScores.atn(relative(reading.attention())), words));
    }
    if (writing != null) {
      evidence.add(BT.logOdds(OmissionScores.bt(writing.wordLogProbabilities()), words));
    }
    var chances = new double[side.size()];
    double whole = 1;
    for (int k = 0; k < words.length; k++) {
      int place = k;
      double logOdds =
          evidence.stream()
              .mapToDouble(each -> each[place])
              .average()
              .orElse(Double.NEGATIVE_INFINITY);
      chances[words[k]] = 1 / (1 + Math.exp(-logOdds));
      whole *= 1 - chances[words[k]];
    }
    return new Completeness.Side(1 - whole, chances, content);
  }

  /** With no corpus to tell an article from a noun, any word with a letter or a digit counts. */
  private static boolean[] content(Sentence side) {
    var content = new boolean[side.size()];
    for (int w = 0; w < content.length; w++) {
      content[w] = side.word(w).codePoints().anyMatch(Character::isLetterOrDigit);
    }
    return content;
  }

  /** Attention against the sentence's upper quartile, since its scale depends on the vocabulary. */
  private static double[] relative(double[] attention) {
    double usual = Arrays.stream(attention).sorted().toArray()[3 * attention.length / 4];
    return Arrays.stream(attention)
        .map(total -> total / (usual + OmissionScores.EPSILON))
        .toArray();
  }
}
