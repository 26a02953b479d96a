package org.taiyaku.rerank;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

class UntunedScorerTest {
  /**
   * Translates each word as itself: it attends to those that it meets, and any other surprises it.
   */
  private record Copier() implements Translator {
    @Override
    public List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers) {
      return score(sources, sources, workers).stream().map(List::of).toList();
    }

    @Override
    public List<Hypothesis> score(
        List<List<String>> sources, List<List<String>> targets, Workers workers) {
      return IntStream.range(0, sources.size())
          .mapToObj(
              s ->
                  new Hypothesis(
                      targets.get(s),
                      0,
                      targets.get(s).stream()
                          .mapToDouble(word -> sources.get(s).contains(word) ? -1 : -12)
                          .toArray(),
                      sources.get(s).stream()
                          .mapToDouble(word -> targets.get(s).contains(word) ? 1.3 : 0.05)
                          .toArray(),
                      false))
          .toList();
    }
  }

  private static List<Integer> suspects(Completeness.Side side) {
    return IntStream.range(0, side.words().length)
        .filter(w -> side.words()[w] > 0.01)
        .boxed()
        .toList();
  }

  @Test
  void eitherNetworkFindsAGapOnEitherSide() {
    String whole = "a b c d e f g h i j ,";
    String cut = "a b c h i j";
    List<SentencePair> pairs =
        List.of(
            SentencePair.ofTokens(whole, whole),
            SentencePair.ofTokens(whole, cut),
            SentencePair.ofTokens(cut, whole));
    for (var scorer :
        List.of(
            new UntunedScorer(new Copier(), null),
            new UntunedScorer(null, new Copier()),
            new UntunedScorer(new Copier(), new Copier()))) {
      List<Completeness> found = scorer.score(pairs, Workers.CALLER);
      assertEquals(
          List.of(false, true, false),
          found.stream().map(each -> each.omission().score() > 0.5).toList());
      assertEquals(
          List.of(false, false, true),
          found.stream().map(each -> each.addition().score() > 0.5).toList());
      assertEquals(List.of(3, 4, 5, 6), suspects(found.get(1).omission()));
      assertTrue(!found.get(1).omission().content()[10], "a comma is never reported");
    }
  }
}
