package org.taiyaku.smt.align.ibm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.ExchangeClustering;
import org.taiyaku.smt.align.Fixtures;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.WordClasses;

class EmTest {
  @Test
  void model1EqualsAWorkedIteration() {
    // Each word of f splits evenly: in thirds in the first pair, and in halves in the second.
    var corpus = new Bitext(new int[][] {{1, 2}, {1}}, new int[][] {{1, 2}, {1}}, 3, 3);
    var em = new Em(corpus, Workers.CALLER);
    em.iterate("", new Ibm1());
    assertEquals((1 / 3.0 + 1 / 2.0) / (2 / 3.0 + 1 / 2.0), em.lexicon().get(1, 1), 1e-6);
    assertEquals(0.5, em.lexicon().get(2, 1), 1e-6);
    assertEquals(3 * Math.log(0.5), em.logLikelihood(), 1e-5);
  }

  @Property(seed = "3", tries = 20)
  void likelihoodNeverFallsAndRowsSumToOne(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 30) int pairs) {
    Bitext corpus = Fixtures.corpus(new Random(seed), pairs);
    for (AlignmentModel frozen : List.of(new Ibm1(), Ibm2.START, Hmm.start(Fixtures.CLASSES))) {
      var em = new Em(corpus, Workers.CALLER);
      double before = Double.NEGATIVE_INFINITY;
      for (int iteration = 0; iteration < 6; iteration++) {
        em.iterate("", frozen);
        assertTrue(em.logLikelihood() >= before - 1e-4);
        before = em.logLikelihood();
        LexicalTable lexicon = em.lexicon();
        for (int e : corpus.e()[0]) {
          var row = IntStream.range(0, corpus.fWords()).mapToDouble(f -> lexicon.get(e, f));
          assertEquals(1, row.sum(), 1e-5);
        }
      }
    }
  }

  @Test
  void model2EqualsItsEquation() {
    float[][] t = Fixtures.matrix(new Random(4), 3, 5);
    float[][] found = new Ibm2(3).expect(new int[3], new int[5], t, null).posteriors();
    for (int j = 0; j < 3; j++) {
      double place = (j + 0.5) / 3;
      var prior = new double[6];
      Arrays.setAll(prior, i -> i == 0 ? 0 : Math.exp(-3 * Math.abs((i - 0.5) / 5 - place)));
      double sum = Arrays.stream(prior).sum();
      for (int i = 1; i <= 5; i++) {
        double odds = (1 - Ibm2.NULL_RATE) * prior[i] / sum * t[j][i] / (Ibm2.NULL_RATE * t[j][0]);
        assertEquals(1, found[j][i] / found[j][0] / odds, 1e-4);
      }
    }
  }

  @Test
  void model2LearnsItsTensionFromTheWordOrder() {
    var random = new Random(5);
    var e = new int[300][];
    var backwards = new int[e.length][];
    Arrays.setAll(e, n -> random.ints(6, 1, 40).toArray());
    Arrays.setAll(backwards, n -> IntStream.range(0, 6).map(k -> e[n][5 - k]).toArray());
    var same = IbmDirection.ibm2(new Bitext(e, e, 40, 40), Workers.CALLER);
    var opposite = IbmDirection.ibm2(new Bitext(backwards, e, 40, 40), Workers.CALLER);
    assertTrue(((Ibm2) same.model()).tension() > 10);
    assertEquals(0, ((Ibm2) opposite.model()).tension());
  }

  @Test
  void slotsAreTheSameWhetherKeptOrSearchedFor() {
    Bitext corpus = Fixtures.corpus(new Random(6), 50);
    var kept = new WordPairSlots(corpus, Workers.CALLER);
    var searched = new WordPairSlots(corpus, 100, Workers.CALLER);
    for (int pair = 0; pair < corpus.size(); pair++) {
      assertArrayEquals(kept.slots(pair), searched.slots(pair));
    }
  }

  @Property(seed = "4", tries = 20)
  void aLexiconFindsWhatAMapFinds(@ForAll long seed) {
    var random = new Random(seed);
    var builder = new LexicalTable.Builder(20, 70);
    var map = new HashMap<List<Integer>, Float>();
    for (int row = 0; row < 20; row++) {
      for (int column : random.ints((long) row * row / 2, 0, 70).toArray()) {
        builder.accumulate(column, 1);
        map.merge(List.of(row, column), 1f, Float::sum);
      }
      builder.endRow(row);
    }
    LexicalTable lexicon = builder.build();
    LexicalTable inverse = lexicon.inverse();
    for (int row = -2; row < 22; row++) {
      for (int column = -2; column < 72; column++) {
        float expected = map.getOrDefault(List.of(row, column), 0f);
        assertEquals(expected, lexicon.count(row, column));
        assertEquals(expected, inverse.count(column, row));
        assertTrue(expected == 0 || lexicon.mayHold(row, column) == 1);
      }
    }
  }

  @Test
  void clusteringRecoversPartsOfSpeech() {
    // Each sentence takes a word from 1-5, one from 6-10 and one from 11-15.
    var random = new Random(8);
    var sentences = new int[200][];
    Arrays.setAll(
        sentences, n -> IntStream.range(0, 3).map(k -> 5 * k + 1 + random.nextInt(5)).toArray());
    WordClasses classes = ExchangeClustering.cluster(sentences, 16, 3, Workers.CALLER);
    for (int word = 1; word <= 15; word++) {
      assertEquals(classes.of((word - 1) / 5 * 5 + 1), classes.of(word));
      assertNotEquals(classes.of((word + 4) % 15 + 1), classes.of(word));
    }
  }
}
