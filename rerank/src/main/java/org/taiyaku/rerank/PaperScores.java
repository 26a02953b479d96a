package org.taiyaku.rerank;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.PairScores;

/** Applies the five scores of Goto and Tanaka (2017) to a translation that was made elsewhere. */
final class PaperScores {
  /** The five, in the order in which their thresholds are stored. */
  static final List<Score> ALL =
      List.of(Score.ATN_P, Score.ATN_R, Score.BT_P, Score.BT_R, Score.ATN_BT);

  /** The sentences whose n-best lists are in memory at once. */
  private static final int BATCH = 128;

  /** A threshold passes this share of the content words of complete translations. */
  private static final double PASSED = 0.97;

  /** The source words from which thresholds are set. Each costs a beam search. */
  private static final int THRESHOLD_WORDS = 600;

  private static final int MIN_CONTENT_WORDS = 30;

  // With no development set: a tenth of a word's attention, and one chance in a thousand.
  private static final double USUAL_ATN = Math.log(10);
  private static final double USUAL_BT = Math.log(1000);

  private PaperScores() {}

  /** A segment scores as its highest content word does, or 0 if it has none. */
  static List<PairScores> judge(
      Models models,
      List<TokenPair> pairs,
      Score score,
      Function<TokenPair, boolean[]> contentWords,
      Workers workers) {
    List<double[]> scores =
        ofWords(models, pairs.stream().map(TokenPair::sentences).toList(), score, workers);
    return IntStream.range(0, pairs.size())
        .mapToObj(n -> verdict(scores.get(n), contentWords.apply(pairs.get(n))))
        .toList();
  }

  static PairScores verdict(double[] words, boolean[] content) {
    return new PairScores(ofContent(words, content).max().orElse(0), words, content);
  }

  /** The score of each source word of each pair. */
  static List<double[]> ofWords(
      Models models, List<SentencePair> pairs, Score score, Workers workers) {
    var scores = new ArrayList<double[]>();
    for (int from = 0; from < pairs.size(); from += BATCH) {
      List<SentencePair> batch = pairs.subList(from, Math.min(pairs.size(), from + BATCH));
      for (List<Candidate> list : candidates(models, batch, score, workers)) {
        scores.add(compute(score, list, models.reranker()));
      }
    }
    return scores;
  }

  /** Sets each score's threshold by how it treats translations that are presumed complete. */
  static Map<Score, Double> thresholds(
      Models models,
      List<TokenPair> unseen,
      Function<TokenPair, boolean[]> contentWords,
      Workers workers) {
    var thresholds = new EnumMap<Score, Double>(Score.class);
    ALL.forEach(score -> thresholds.put(score, usual(score, models.reranker())));
    List<Score> supported = ALL.stream().filter(models::supports).toList();
    if (supported.isEmpty()) {
      return thresholds;
    }
    long words = unseen.stream().mapToLong(pair -> pair.source.length).sum();
    long stride = 1 + words / THRESHOLD_WORDS;
    List<TokenPair> sample =
        IntStream.range(0, unseen.size())
            .filter(n -> n % stride == 0)
            .mapToObj(unseen::get)
            .toList();
    // The last one needs all that the others do.
    var lists =
        candidates(
            models,
            sample.stream().map(TokenPair::sentences).toList(),
            supported.get(supported.size() - 1),
            workers);
    for (Score score : supported) {
      double[] values =
          IntStream.range(0, sample.size())
              .boxed()
              .flatMapToDouble(
                  n ->
                      ofContent(
                          compute(score, lists.get(n), models.reranker()),
                          contentWords.apply(sample.get(n))))
              .sorted()
              .toArray();
      if (values.length >= MIN_CONTENT_WORDS) {
        // A model that has its development set by heart would else flag rounding errors.
        double floor = usual(score, models.reranker()) / 10;
        thresholds.put(score, Math.max(floor, Math.nextUp(values[(int) (PASSED * values.length)])));
      }
    }
    return thresholds;
  }

  static double usual(Score score, Reranker weights) {
    return switch (score) {
      case ATN_P, ATN_R -> USUAL_ATN;
      case BT_P, BT_R -> USUAL_BT;
      default ->
          Math.max(
              OmissionScores.EPSILON, weights.gamma() * USUAL_ATN + weights.lambda() * USUAL_BT);
    };
  }

  private static DoubleStream ofContent(double[] words, boolean[] content) {
    return IntStream.range(0, words.length).filter(j -> content[j]).mapToDouble(j -> words[j]);
  }

  /** For each pair, its translation and then, for a ratio score, the model's own n-best list. */
  private static List<List<Candidate>> candidates(
      Models models, List<SentencePair> texts, Score score, Workers workers) {
    List<Sentence> sources = texts.stream().map(SentencePair::source).toList();
    List<Hypothesis> given =
        score.usesForward()
            ? requireNonNull(models.forward()).scorePairs(texts, workers)
            : texts.stream().map(text -> Hypothesis.of(text.target(), 0)).toList();
    List<List<Hypothesis>> lists =
        given.stream().<List<Hypothesis>>map(first -> new ArrayList<>(List.of(first))).toList();
    if (score != Score.ATN_P && score != Score.BT_P) {
      int beam = requireNonNull(models.forward()).defaultBeam();
      var own =
          requireNonNull(models.forward())
              .search(
                  sources.stream().map(Translator.Request::of).toList(),
                  new Translator.SearchOptions(beam, beam, models.target()),
                  workers);
      for (int n = 0; n < lists.size(); n++) {
        lists.get(n).addAll(own.get(n));
      }
    }
    var candidates = Candidate.ofLists(sources, lists);
    return score.usesBackward()
        ? Candidate.backTranslate(candidates, requireNonNull(models.backward()), workers)
        : candidates;
  }

  private static double[] compute(Score score, List<Candidate> list, Reranker weights) {
    return switch (score) {
      case ATN_P -> finite(list.get(0).atn());
      case BT_P -> finite(list.get(0).bt());
      case ATN_R -> ratio(list, Candidate::atn);
      case BT_R -> ratio(list, Candidate::bt);
      default ->
          OmissionScores.combined(
              weights.gamma(),
              ratio(list, Candidate::atn),
              weights.lambda(),
              ratio(list, Candidate::bt));
    };
  }

  private static double[] ratio(List<Candidate> list, Function<Candidate, double[]> score) {
    return OmissionScores.ratio(
        list.stream().map(score).map(PaperScores::finite).toArray(double[][]::new))[0];
  }

  /** Another engine may give a word no chance at all. */
  private static double[] finite(double[] scores) {
    return Arrays.stream(scores).map(score -> score < 1e6 ? score : 1e6).toArray();
  }
}
