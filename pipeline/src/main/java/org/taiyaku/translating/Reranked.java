package org.taiyaku.translating;

import java.util.List;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Networks;

/** A network whose whole beam is reordered by the omission scores. */
record Reranked(Translator forward, Networks networks, Reranker.Mode mode)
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
    List<List<Candidate>> best =
        reranker.lambda() > 0
            ? reranker.best(lists, options.count(), networks.backward(), workers)
            : lists.stream().map(reranker::rerank).toList();
    return best.stream()
        .map(
            list ->
                list.stream()
                    .limit(options.count())
                    .map(candidate -> candidate.hypothesis().withScore(reranker.score(candidate)))
                    .toList())
        .toList();
  }
}
