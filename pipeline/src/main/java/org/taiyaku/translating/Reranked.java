package org.taiyaku.translating;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Networks;

/**
 * A network whose whole beam is reordered by the omission scores.
 *
 * @param changesMeaning whether a pair has a fault that no score makes up for, such as a lost
 *     negation. It is slow, so a list's other members are asked about only if its best has one.
 */
record Reranked(
    Translator forward,
    Networks networks,
    Reranker.Mode mode,
    Predicate<SentencePair> changesMeaning)
    implements Translator.OfText {
  @Override
  public int defaultBeam() {
    return forward.defaultBeam();
  }

  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    int beam = Math.max(options.beam(), options.count());
    List<List<Candidate>> lists =
        Candidate.ofLists(
            requests.stream().map(Request::source).toList(),
            forward.search(requests, new SearchOptions(beam, beam, options.target()), workers));
    // A list of one has nothing to reorder.
    Reranker reranker = networks.reranker(beam == 1 ? Reranker.Mode.NONE : mode);
    List<List<Candidate>> best = best(lists, reranker, options.count(), workers);
    return workers.map(
        IntStream.range(0, lists.size()).boxed().toList(),
        s -> {
          List<Candidate> list = best.get(s);
          if (list.stream().limit(1).anyMatch(this::isFaulty)) {
            List<Candidate> marked =
                lists.get(s).stream()
                    .map(each -> isFaulty(each) ? each.withFault() : each)
                    .toList();
            list = best(List.of(marked), reranker, options.count(), workers).get(0);
          }
          return list.stream()
              .map(each -> each.hypothesis().withScore(reranker.score(each)))
              .toList();
        });
  }

  private boolean isFaulty(Candidate candidate) {
    return changesMeaning.test(candidate.pair());
  }

  private List<List<Candidate>> best(
      List<List<Candidate>> lists, Reranker reranker, int count, Workers workers) {
    return reranker.lambda() > 0
        ? reranker.best(lists, count, networks.backward(), workers)
        : lists.stream().map(list -> reranker.rerank(list).stream().limit(count).toList()).toList();
  }
}
