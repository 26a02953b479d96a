package org.taiyaku;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Placeholders;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;

/** Beam search, then reranking by the omission scores. */
final class NeuralEngine {
  static final int BEAM = 20;

  private NeuralEngine() {}

  static List<List<Draft>> translate(
      Model model, List<Sentence> sentences, TranslateOptions options, Workers workers) {
    List<List<String>> sources = sentences.stream().map(Sentence::words).toList();
    int beam = Math.max(options.beam == null ? BEAM : options.beam, options.nBest);
    List<List<Hypothesis>> found =
        options.shortlist
            ? model
                .get(Part.FORWARD)
                .translate(sources, beam, model.get(Part.SHORTLIST)::of, workers)
            : model.get(Part.FORWARD).translate(sources, beam, workers);
    // A list of one has nothing to reorder.
    Reranker.Mode mode = beam == 1 ? Reranker.Mode.NONE : options.reranking();
    List<List<Candidate>> lists = candidates(model, sources, found, mode, workers);
    return drafts(sources, lists, model.get(Part.RERANKERS).forMode(mode), options.nBest);
  }

  /** The best {@code count} of each source's list. */
  static List<List<Draft>> drafts(
      List<List<String>> sources, List<List<Candidate>> lists, Reranker reranker, int count) {
    return IntStream.range(0, sources.size())
        .mapToObj(s -> ranked(sources.get(s), lists.get(s), reranker, count))
        .toList();
  }

  static List<List<Candidate>> candidates(
      Model model,
      List<List<String>> sources,
      List<List<Hypothesis>> lists,
      Reranker.Mode mode,
      Workers workers) {
    return mode.usesBackTranslation()
        ? Candidate.backTranslate(sources, lists, model.get(Part.BACKWARD), workers)
        : lists.stream().map(list -> list.stream().map(Candidate::new).toList()).toList();
  }

  /** A translation that would break the user's format string ranks below any that would not. */
  private static List<Draft> ranked(
      List<String> source, List<Candidate> list, Reranker reranker, int count) {
    record Checked(Candidate candidate, boolean broken) {}
    return reranker.rerank(list).stream()
        .map(c -> new Checked(c, !Placeholders.compare(source, c.hypothesis().words()).isIntact()))
        .sorted(Comparator.comparing(Checked::broken))
        .limit(count)
        .map(Checked::candidate)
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
