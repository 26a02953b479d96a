package org.taiyaku.rerank;

import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

/**
 * Translates back only the members of an n-best list that can still be among its best. Back
 * translation only lowers a score, so the score without it is an upper bound. The members with the
 * best bounds go first, and then those whose bound reaches the worst of their scores.
 */
final class BackTranslationPruning {
  // Rounding can put a log-probability a little above zero.
  private static final double SLACK = 1e-3;

  private final List<Candidate> list;
  private final Reranker reranker;
  // By place in the list, because ties keep the decoder's order.
  private final SortedMap<Integer, Candidate> scored = new TreeMap<>();

  private BackTranslationPruning(List<Candidate> list, Reranker reranker) {
    this.list = list;
    this.reranker = reranker;
  }

  /** Of each list, enough members to hold the best {@code count}, with their back translations. */
  static List<List<Candidate>> backTranslate(
      List<List<Candidate>> lists,
      Reranker reranker,
      int count,
      Translator backward,
      Workers workers) {
    List<BackTranslationPruning> all =
        lists.stream().map(list -> new BackTranslationPruning(list, reranker)).toList();
    score(all, each -> reranker.order(each.list).stream().limit(count).toList(), backward, workers);
    score(all, BackTranslationPruning::challengers, backward, workers);
    return all.stream().map(each -> List.copyOf(each.scored.values())).toList();
  }

  private List<Integer> challengers() {
    return IntStream.range(0, list.size())
        .filter(d -> !scored.containsKey(d))
        .filter(d -> scored.values().stream().anyMatch(rival -> mayBeat(list.get(d), rival)))
        .boxed()
        .toList();
  }

  private boolean mayBeat(Candidate bound, Candidate rival) {
    return Reranker.compare(
            bound.faults(), reranker.score(bound) + SLACK, rival.faults(), reranker.score(rival))
        <= 0;
  }

  /** Translates the chosen members of all the lists back in one batch. */
  private static void score(
      List<BackTranslationPruning> all,
      Function<BackTranslationPruning, List<Integer>> choose,
      Translator backward,
      Workers workers) {
    List<List<Integer>> chosen = all.stream().map(choose).toList();
    List<List<Candidate>> results =
        Candidate.backTranslate(
            IntStream.range(0, all.size())
                .mapToObj(s -> chosen.get(s).stream().map(all.get(s).list::get).toList())
                .toList(),
            backward,
            workers);
    for (int s = 0; s < all.size(); s++) {
      Iterator<Candidate> result = results.get(s).iterator();
      for (int d : chosen.get(s)) {
        all.get(s).scored.put(d, result.next());
      }
    }
  }
}
