package org.taiyaku;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.NeuralEngine;

/** Reranks another engine's candidates: each keeps its own score, less a penalty for omissions. */
final class Reranking {
  // Marian's subword joints and Moses's phrase spans are no part of the translation.
  private static final Pattern MARKUP = Pattern.compile("@@ | \\|\\d+-\\d+\\|");
  private static final double MOST_CERTAIN = 0.999;

  private Reranking() {}

  static List<List<Alternative>> rerank(
      Model model,
      Tokenizers tokenizers,
      List<Segment> sources,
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
                                sources.get(s).source(), MARKUP.matcher(c.text()).replaceAll("")))
                    .toList());
    List<SentencePair> scored =
        pairs.stream().filter(Reranking::isScored).flatMap(List::stream).toList();
    PrimitiveIterator.OfDouble penalties = penalties(model, scored, mode, workers).iterator();
    var reranked = new ArrayList<List<Alternative>>();
    for (int s = 0; s < lists.size(); s++) {
      var list = new ArrayList<>(lists.get(s));
      if (isScored(pairs.get(s))) {
        list.replaceAll(c -> new Alternative(c.text(), c.score() - penalties.nextDouble()));
      } else if (pairs.get(s).stream().anyMatch(SentencePair::isOverlong)) {
        workers
            .progress()
            .warn(
                sources.get(s).location()
                    + ": not reranked: a side has more than "
                    + Sentence.MAX_WORDS
                    + " words");
      }
      list.sort(Comparator.comparingDouble(c -> -c.score()));
      reranked.add(List.copyOf(list));
    }
    return List.copyOf(reranked);
  }

  private static boolean isScored(List<SentencePair> list) {
    return list.stream().noneMatch(pair -> pair.isOverlong() || pair.source().isEmpty());
  }

  private static DoubleStream penalties(
      Model model, List<SentencePair> pairs, Reranker.Mode mode, Workers workers) {
    if (mode == Reranker.Mode.NONE) {
      return pairs.stream().mapToDouble(pair -> 0);
    }
    if (!model.has(Part.FORWARD)) {
      // With no network, the penalty is −log of the detector's chance that no word is missing.
      return Checking.check(
              model, pairs, CheckOptions.DEFAULT.withScore(OmissionDetector.Score.BEST), workers)
          .stream()
          .mapToDouble(
              check ->
                  check.words().stream()
                      .mapToDouble(word -> -Math.log1p(-Math.min(word.score(), MOST_CERTAIN)))
                      .sum());
    }
    List<List<String>> sources = pairs.stream().map(pair -> pair.source().words()).toList();
    List<List<String>> targets = pairs.stream().map(pair -> pair.target().words()).toList();
    List<List<Hypothesis>> forced =
        model.get(Part.FORWARD).score(sources, targets, workers).stream().map(List::of).toList();
    Reranker reranker = model.get(Part.RERANKERS).forMode(mode);
    List<List<Candidate>> candidates =
        mode.usesBackTranslation()
            ? Candidate.backTranslate(sources, forced, model.get(Part.BACKWARD), workers)
            : NeuralEngine.byAttention(forced);
    return candidates.stream().mapToDouble(alone -> reranker.penalty(alone.get(0)));
  }
}
