package org.taiyaku.rerank;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;

class PaperScoresTest {
  private static Candidate candidate(
      String text, double logProbability, double[] attention, double[] back) {
    List<String> words = List.of(text.split(" ", -1));
    return new Candidate(
            Sentence.ofTokens("f ".repeat(back.length)),
            new Hypothesis(words, logProbability, new double[words.size()], attention, false))
        .withBackTranslation(back);
  }

  /** A list in the decoder's order, over five source words. */
  private static List<Candidate> randomList(long seed, int size) {
    var random = new Random(seed);
    return IntStream.range(0, size)
        .mapToObj(
            d ->
                candidate(
                    "w" + d,
                    -d - random.nextDouble(),
                    random.doubles(5, 0, 2).toArray(),
                    random.doubles(5, -9, 0).toArray()))
        .toList();
  }

  private static double[][] btRatios(List<Candidate> list) {
    return OmissionScores.ratio(list.stream().map(Candidate::bt).toArray(double[][]::new));
  }

  @Example
  void workedExample() {
    double[] first = OmissionScores.atn(new double[] {1, 0.25, 0});
    double[] second = OmissionScores.atn(new double[] {0.5, 1, 0});
    assertArrayEquals(new double[] {0, 1.3863, 13.8155}, first, 1e-4);
    double[][] ratios = OmissionScores.ratio(new double[][] {first, second});
    assertArrayEquals(new double[] {0, 1.3863, 0}, ratios[0], 1e-4);
    assertArrayEquals(new double[] {0.6931, 0, 0}, ratios[1], 1e-4);
    double[] bt = OmissionScores.bt(new double[] {-1, -4, 0});
    assertArrayEquals(
        new double[] {0.1, 1.0931, 0}, OmissionScores.combined(0.5, ratios[0], 0.1, bt), 1e-4);
  }

  @Property(seed = "1")
  void ratiosAreNeverNegativeAndZeroSomewhereAtEachWord(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int size) {
    double[][] ratios = btRatios(randomList(seed, size));
    for (int j = 0; j < 5; j++) {
      int word = j;
      assertEquals(0, Arrays.stream(ratios).mapToDouble(row -> row[word]).min().orElseThrow());
    }
  }

  @Property(seed = "2")
  void ratiosDoNotDependOnTheListsOrder(@ForAll long seed) {
    List<Candidate> list = randomList(seed, 6);
    var shuffled = new ArrayList<>(list);
    Collections.shuffle(shuffled, new Random(seed));
    for (int d = 0; d < list.size(); d++) {
      assertArrayEquals(btRatios(list)[d], btRatios(shuffled)[shuffled.indexOf(list.get(d))]);
    }
  }

  @Property(seed = "3")
  void rerankingByRatiosGivesTheSameOrder(
      @ForAll long seed,
      @ForAll @DoubleRange(max = 2) double gamma,
      @ForAll @DoubleRange(max = 2) double lambda) {
    List<Candidate> list = randomList(seed, 8);
    double[][] r = OmissionScores.ratio(list.stream().map(Candidate::atn).toArray(double[][]::new));
    double[][] q = btRatios(list);
    Comparator<Integer> byEquation =
        Comparator.comparingDouble(
            d ->
                -(list.get(d).hypothesis().logProbability()
                    - gamma * Arrays.stream(r[d]).sum()
                    - lambda * Arrays.stream(q[d]).sum()));
    assertEquals(
        IntStream.range(0, 8).boxed().sorted(byEquation).map(list::get).toList(),
        new Reranker(gamma, lambda).rerank(list));
  }

  @Property(seed = "4")
  void zeroWeightsKeepTheDecodersOrder(@ForAll long seed) {
    List<Candidate> list = randomList(seed, 8);
    assertEquals(list, new Reranker(0, 0).rerank(list));
  }

  @Example
  void tuningFindsTheWeightThatPrefersTheCompleteTranslation() {
    double[] even = {1, 1};
    // The complete one is 3 behind and 4 better at back translation, so it wins from λ = 1.
    List<Candidate> list =
        List.of(
            candidate("a b c d", -1, even, new double[] {-1, -5}),
            candidate("a b c d e f", -4, even, new double[] {-1, -1}));
    List<List<String>> references = List.of(list.get(1).hypothesis().words());
    Reranker.Tuned tuned = Reranker.tune(Reranker.Mode.BT, List.of(list), references);
    assertEquals(new Reranker(0, 1), tuned.reranker());
    assertEquals(100, tuned.bleu(), 1e-9);
    assertTrue(Reranker.tune(Reranker.Mode.ATN, List.of(list), references).bleu() < 70);
  }
}
