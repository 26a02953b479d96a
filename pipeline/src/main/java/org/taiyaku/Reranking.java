package org.taiyaku;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.Omissions;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/** Reranks another engine's candidates: each keeps its own score, less a penalty for omissions. */
final class Reranking {
  // Marian's subword joints and Moses's phrase spans are no part of the translation.
  private static final Pattern MARKUP = Pattern.compile("@@ | \\|\\d+-\\d+\\|");
  private static final double MOST_CERTAIN = 0.999;

  private Reranking() {}

  static List<List<Alternative>> rerank(
      Model model,
      Tokenizers tokenizers,
      List<String> sources,
      List<List<Alternative>> lists,
      Reranker.Mode mode,
      Workers workers) {
    if (sources.size() != lists.size()) {
      throw new IllegalArgumentException("each source needs one list of candidates");
    }
    List<List<SentencePair>> pairs =
        workers.map(
            IntStream.range(0, lists.size()).boxed().toList(),
            s ->
                lists.get(s).stream()
                    .map(
                        c ->
                            tokenizers.pair(
                                sources.get(s), MARKUP.matcher(c.text()).replaceAll("")))
                    .toList());
    List<SentencePair> scored =
        pairs.stream().filter(Reranking::isScored).flatMap(List::stream).toList();
    var networks = new Networks(model);
    // With no network, the detector's findings take the place of the back translation's.
    Reranker reranker =
        networks.hasForward() || mode == Reranker.Mode.NONE
            ? networks.reranker(mode)
            : new Reranker(0, 1);
    Iterator<Evidence> evidence = evidence(model, scored, reranker, workers).iterator();
    var reranked = new ArrayList<List<Alternative>>();
    for (int s = 0; s < lists.size(); s++) {
      List<Alternative> list = lists.get(s);
      var candidates = new ArrayList<Candidate>();
      boolean isScored = isScored(pairs.get(s));
      for (int d = 0; d < list.size(); d++) {
        SentencePair pair = pairs.get(s).get(d);
        candidates.add(
            (isScored ? evidence.next() : Evidence.none(pair)).candidate(list.get(d).score()));
      }
      if (!isScored && !pairs.get(s).get(0).source().isEmpty()) {
        workers
            .progress()
            .warn(
                "sources:"
                    + (s + 1)
                    + ": not reranked: a side has more than "
                    + Sentence.MAX_WORDS
                    + " words");
      }
      reranked.add(
          reranker.order(candidates).stream()
              .map(d -> new Alternative(list.get(d).text(), reranker.score(candidates.get(d))))
              .toList());
    }
    return List.copyOf(reranked);
  }

  private static boolean isScored(List<SentencePair> list) {
    return list.stream().noneMatch(pair -> pair.isOverlong() || pair.source().isEmpty());
  }

  /**
   * What the model makes of a candidate: its forced decoding, and the log-probability of each
   * source word given it.
   */
  @SuppressWarnings("ArrayRecordComponent") // Only ever taken apart.
  private record Evidence(Sentence source, Hypothesis forced, double[] back) {
    static Evidence none(SentencePair pair) {
      return new Evidence(
          pair.source(), Hypothesis.of(pair.target(), 0), new double[pair.source().size()]);
    }

    Candidate candidate(double score) {
      return new Candidate(source, forced.withScore(score)).withBackTranslation(back);
    }
  }

  private static List<Evidence> evidence(
      Model model, List<SentencePair> pairs, Reranker reranker, Workers workers) {
    var networks = new Networks(model);
    List<Hypothesis> forced =
        reranker.gamma() > 0
            ? networks.forward().scorePairs(pairs, workers)
            : pairs.stream().map(pair -> Hypothesis.of(pair.target(), 0)).toList();
    List<double[]> back;
    if (reranker.lambda() == 0) {
      back = pairs.stream().map(pair -> new double[pair.source().size()]).toList();
    } else if (networks.hasForward()) {
      List<SentencePair> reversed =
          pairs.stream().map(pair -> new SentencePair(pair.target(), pair.source())).toList();
      back =
          networks.backward().scorePairs(reversed, workers).stream()
              .map(Hypothesis::wordLogProbabilities)
              .toList();
    } else {
      model.require(Part.DETECTOR, "rerank");
      back =
          model
              .get(Part.DETECTOR)
              .detect(DetectorModels.of(model, Score.LEXICAL), pairs, Score.LEXICAL, workers)
              .stream()
              .map(Reranking::logChancesTranslated)
              .toList();
    }
    return IntStream.range(0, pairs.size())
        .mapToObj(p -> new Evidence(pairs.get(p).source(), forced.get(p), back.get(p)))
        .toList();
  }

  private static double[] logChancesTranslated(Omissions found) {
    return IntStream.range(0, found.size())
        .mapToDouble(j -> Math.log1p(-Math.min(found.wordScore(j), MOST_CERTAIN)))
        .toArray();
  }
}
