package org.taiyaku.rerank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

class BackTranslationPruningTest {
  private static final List<String> SOURCE = List.of("%s");

  /** A translation's first word is its BT-P. */
  private static final class Backward implements Translator {
    final List<String> asked = new ArrayList<>();

    @Override
    public List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<Hypothesis> score(
        List<List<String>> sources, List<List<String>> targets, Workers workers) {
      sources.forEach(words -> asked.add(words.get(0)));
      return sources.stream()
          .map(words -> hypothesis(SOURCE, -Double.parseDouble(words.get(0))))
          .toList();
    }
  }

  private static Hypothesis hypothesis(List<String> words, double logProbability) {
    var each = new double[words.size()];
    each[0] = logProbability;
    return new Hypothesis(words, logProbability, each, new double[] {1}, false);
  }

  @Property(seed = "1", tries = 300)
  void theBestAreThoseOfTheWholeList(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int n) {
    var random = new Random(seed);
    // Whole numbers, so that there are many ties.
    List<List<Hypothesis>> lists = new ArrayList<>();
    for (int s = 0; s < 3; s++) {
      lists.add(
          IntStream.rangeClosed(0, random.nextInt(8))
              .mapToObj(
                  d ->
                      hypothesis(
                          List.of(
                              "" + random.nextInt(6), random.nextBoolean() ? "%s" : "x", "" + d),
                          -random.nextInt(6)))
              .toList());
    }
    var candidates = Candidate.ofLists(Collections.nCopies(3, Sentence.ofWords(SOURCE)), lists);
    var reranker = new Reranker(0.5, 1);
    var whole = Candidate.backTranslate(candidates, new Backward(), Workers.CALLER);
    var some = reranker.best(candidates, n, new Backward(), Workers.CALLER);
    for (int s = 0; s < 3; s++) {
      assertEquals(
          reranker.rerank(whole.get(s)).stream().limit(n).map(Candidate::hypothesis).toList(),
          some.get(s).stream().map(Candidate::hypothesis).toList());
    }
  }

  @Test
  void whatCannotWinIsNotTranslatedBack() {
    var list =
        List.of(
            hypothesis(List.of("9", "x"), 0),
            hypothesis(List.of("2", "%s"), -1),
            hypothesis(List.of("0", "%s"), -2.5),
            hypothesis(List.of("1", "%s"), -3.5));
    var backward = new Backward();
    new Reranker(0, 1)
        .best(
            Candidate.ofLists(List.of(Sentence.ofWords(SOURCE)), List.of(list)),
            1,
            backward,
            Workers.CALLER);
    assertEquals(List.of("2", "0"), backward.asked);
  }
}
