package org.taiyaku.translating;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

/** Beam search, then reranking by the omission scores. */
public final class NeuralEngine {
  public static final int BEAM = 20;

  private NeuralEngine() {}

  public static List<List<Draft>> translate(
      Model model, List<Sentence> sentences, TranslateOptions options, Workers workers) {
    List<List<String>> sources = sentences.stream().map(Sentence::words).toList();
    int beam = Math.max(options.beam().orElse(BEAM), options.nBest());
    List<List<Hypothesis>> found =
        options.shortlist()
            ? model
                .get(Part.FORWARD)
                .withShortlist(model.get(Part.SHORTLIST)::of)
                .translate(sources, beam, workers)
            : model.get(Part.FORWARD).translate(sources, beam, workers);
    // A list of one has nothing to reorder.
    Reranker.Mode mode = beam == 1 ? Reranker.Mode.NONE : options.reranking();
    Reranker reranker = model.get(Part.RERANKERS).forMode(mode);
    List<List<Candidate>> lists =
        mode.usesBackTranslation()
            ? Contenders.backTranslate(
                sources, found, reranker, options.nBest(), model.get(Part.BACKWARD), workers)
            : byAttention(found);
    return drafts(sources, lists, reranker, options.nBest());
  }

  /** Candidates that have not been translated back. */
  public static List<List<Candidate>> byAttention(List<List<Hypothesis>> lists) {
    return lists.stream().map(list -> list.stream().map(Candidate::new).toList()).toList();
  }

  /** The best {@code count} of each source's list. */
  public static List<List<Draft>> drafts(
      List<List<String>> sources, List<List<Candidate>> lists, Reranker reranker, int count) {
    return IntStream.range(0, sources.size())
        .mapToObj(s -> ranked(sources.get(s), lists.get(s), reranker, count))
        .toList();
  }

  private static List<Draft> ranked(
      List<String> source, List<Candidate> list, Reranker reranker, int count) {
    record Ranked(Candidate candidate, Rank rank) {}
    return list.stream()
        .map(candidate -> new Ranked(candidate, Rank.of(source, candidate, reranker)))
        .sorted(Comparator.comparing(Ranked::rank, Rank.BEST_FIRST))
        .limit(count)
        .map(Ranked::candidate)
        .map(
            candidate ->
                new Draft(
                    candidate.hypothesis().words(),
                    reranker.score(candidate),
                    candidate.hypothesis().truncated()
                        ? Translation.Status.TRUNCATED
                        : Translation.Status.TRANSLATED,
                    Optional.empty(),
                    List.of()))
        .toList();
  }
}
