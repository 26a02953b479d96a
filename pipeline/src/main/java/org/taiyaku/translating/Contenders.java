package org.taiyaku.translating;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;

/**
 * The members of an n-best list that can still be among its best. Back translation only lowers a
 * score, so the score without it is an upper bound. The members with the best bounds are translated
 * back first, and then only those whose bound reaches the worst of their scores.
 */
final class Contenders {
  // Rounding can put a log-probability a little above zero.
  private static final double SLACK = 1e-3;

  private final List<String> source;
  private final List<Hypothesis> list;
  private final Reranker reranker;
  private final List<Rank> bounds;
  // By place in the list, because ties keep the decoder's order.
  private final SortedMap<Integer, Candidate> scored = new TreeMap<>();

  private Contenders(List<String> source, List<Hypothesis> list, Reranker reranker) {
    this.source = source;
    this.list = list;
    this.reranker = reranker;
    bounds = list.stream().map(h -> Rank.of(source, new Candidate(h), reranker)).toList();
  }

  /** Of each list, enough members to hold the best {@code count}, with their back translations. */
  static List<List<Candidate>> backTranslate(
      List<List<String>> sources,
      List<List<Hypothesis>> lists,
      Reranker reranker,
      int count,
      Translator backward,
      Workers workers) {
    List<Contenders> all =
        IntStream.range(0, sources.size())
            .mapToObj(s -> new Contenders(sources.get(s), lists.get(s), reranker))
            .toList();
    score(all, each -> each.favourites(count), backward, workers);
    score(all, Contenders::challengers, backward, workers);
    return all.stream().map(each -> List.copyOf(each.scored.values())).toList();
  }

  private List<Integer> favourites(int count) {
    return IntStream.range(0, list.size())
        .boxed()
        .sorted(Comparator.comparing(bounds::get, Rank.BEST_FIRST))
        .limit(count)
        .toList();
  }

  private List<Integer> challengers() {
    Rank worst =
        scored.values().stream()
            .map(candidate -> Rank.of(source, candidate, reranker))
            .max(Rank.BEST_FIRST)
            .orElseThrow();
    var bar = new Rank(worst.broken(), worst.score() - SLACK);
    return IntStream.range(0, list.size())
        .filter(d -> !scored.containsKey(d) && Rank.BEST_FIRST.compare(bounds.get(d), bar) <= 0)
        .boxed()
        .toList();
  }

  /** Translates the chosen members of all the lists back in one batch. */
  private static void score(
      List<Contenders> all,
      Function<Contenders, List<Integer>> choose,
      Translator backward,
      Workers workers) {
    List<List<Integer>> chosen = all.stream().map(choose).toList();
    List<List<Candidate>> results =
        Candidate.backTranslate(
            all.stream().map(each -> each.source).toList(),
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
