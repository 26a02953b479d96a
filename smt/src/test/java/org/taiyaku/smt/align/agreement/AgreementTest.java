package org.taiyaku.smt.align.agreement;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.smt.align.Fixtures.CLASSES;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.Fixtures;
import org.taiyaku.smt.align.JumpWidths;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.Spelling;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

class AgreementTest {
  @Property(seed = "5", tries = 60)
  void theTrellisEqualsEnumeration(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 20) int l,
      @ForAll @IntRange(min = 1, max = 5) int length) {
    int m = Math.min(length, l > 5 ? 3 : 5);
    var random = new Random(seed);
    Distributions leaving = Fixtures.table(random, CLASSES.count(), JumpWidths.WIDTHS);
    Distributions arriving = Fixtures.table(random, CLASSES.count(), JumpWidths.WIDTHS);
    Distributions nulls = Fixtures.table(random, CLASSES.count(), 2);
    int[] e = Fixtures.sentence(random, l);
    int[] f = Fixtures.sentence(random, m);
    float[][] t = Fixtures.matrix(random, m, l);
    int[] cells = IntStream.range(0, l * m).filter(cell -> random.nextBoolean()).toArray();
    var links = new Emissions(part(cells, m, false), part(cells, m, true), column(t), l);
    var kept = new float[m][l + 1];
    for (int c = 0; c < cells.length; c++) {
      links.t[c] = t[cells[c] % m][cells[c] / m + 1];
      kept[cells[c] % m][cells[c] / m + 1] = links.t[c];
    }

    var sums = new double[m][l + 1];
    Fixtures.enumerate(
        m,
        l,
        a -> {
          double p = 1;
          int i = 0;
          for (int j = 0; j <= m; j++) {
            int k = j < m ? a[j] : l + 1;
            double nullRate = nulls.probability(j == 0 ? 0 : CLASSES.of(f[j - 1]), 0);
            if (k == 0) {
              p *= nullRate * t[j][0];
              continue;
            }
            p *= Fixtures.jump(leaving, i == 0 ? 0 : CLASSES.of(e[i - 1]), i, k, l);
            if (j < m) {
              int width = Fixtures.width(k - i);
              p *= arriving.probability(CLASSES.of(f[j]), width) / arriving.probability(0, width);
              p *= (1 - nullRate) * kept[j][k];
            }
            i = k;
          }
          for (int j = 0; j < m; j++) {
            sums[j][a[j]] += p;
          }
        });

    var jumps = new Jumps(CLASSES, CLASSES, leaving, arriving, nulls);
    var trellis = new Trellis(jumps, links, f, e, new Trellis.Edges());
    float[][] found = links.guess(trellis.posteriors(links.t)).posteriors();
    double total = Arrays.stream(sums[0]).sum();
    for (int j = 0; j < m; j++) {
      for (int i = 0; i <= l; i++) {
        // The trellis drops faint paths, which a later jump could have made a little likelier.
        assertEquals(sums[j][i] / total, found[j][i], 0.015);
      }
    }
  }

  private static short[] part(int[] cells, int m, boolean quotient) {
    var part = new short[cells.length];
    for (int c = 0; c < cells.length; c++) {
      part[c] = (short) (quotient ? cells[c] / m : cells[c] % m);
    }
    return part;
  }

  private static float[] column(float[][] t) {
    var ofNull = new float[t.length];
    for (int j = 0; j < t.length; j++) {
      ofNull[j] = t[j][0];
    }
    return ofNull;
  }

  @Property(seed = "6", tries = 40)
  void keepBestEqualsSorting(@ForAll long seed, @ForAll @IntRange(min = 1, max = 60) int most) {
    var random = new Random(seed);
    var scores = new float[50];
    for (int k = 0; k < scores.length; k++) {
      scores[k] = (1 + random.nextInt(30)) / 20f;
    }
    int[] items = IntStream.range(0, scores.length).toArray();
    var ranked = Arrays.stream(items).boxed().sorted(Comparator.comparingDouble(k -> -scores[k]));
    int[] expected = ranked.limit(most).mapToInt(k -> k).sorted().toArray();
    int count = Candidates.keepBest(items, items.length, most, scores);
    assertArrayEquals(expected, Arrays.copyOf(items, count));
  }

  @Test
  void reuseIsChargedUnlessTheWordsAreNeighbours() {
    // Position 0 makes words 0, 1 and 3.
    var links = new Emissions(new short[] {0, 1, 3}, new short[3], new float[4], 1);
    Arrays.fill(links.t, 1);
    float one = (float) Math.exp(-2);
    float[] charged = links.chargedForReuse(new float[] {1, 1, 1});
    assertArrayEquals(new float[] {one, one, one * one}, charged, 1e-6f);
  }

  @Test
  void theFastMatricesEqualTheEquation() {
    var numbered =
        NumberedCorpus.of(
            LocalShards.inMemory(
                List.of(
                    List.of(
                        SentencePair.ofTokens("the houses", "les maisons"),
                        SentencePair.ofTokens("the house in Paris", "la maison à Paris"),
                        SentencePair.ofTokens("a nation", "une nation"))),
                Workers.CALLER),
            100);
    Vocabularies words = numbered.vocabularies().get();
    JointLexicon lexicon = AgreementModel.train(numbered, Workers.CALLER).lexicon();
    Word[] f = words.source(Sentence.ofTokens("the housing national Kyoto in house"));
    Word[] e = words.target(Sentence.ofTokens("la maison nationale Kyôto zut une"));
    Matrices t = lexicon.matrices(f, e);
    for (int cell = 0; cell < t.forward.length; cell++) {
      Word s = f[cell / e.length];
      Word r = e[cell % e.length];
      float count = lexicon.count(s, r);
      float prefixCount = lexicon.prefixCount(s, r);
      var source = lexicon.source();
      var target = lexicon.target();
      assertEquals(
          JointLexicon.probability(
              s, r, count, source.linked(s), prefixCount, source.prefixLinked(s)),
          t.forward[cell],
          1e-6);
      assertEquals(
          JointLexicon.probability(
              r, s, count, target.linked(r), prefixCount, target.prefixLinked(r)),
          t.reverse[cell],
          1e-6);
    }
    assertTrue(lexicon.prefixCount(f[1], e[1]) > 0);
  }

  @Test
  void jumpsThatWouldUnderflowAreRefusedOnLoading() {
    var counts = new double[CLASSES.count() * JumpWidths.WIDTHS];
    counts[0] = 1e6;
    Distributions steep = Distributions.estimate(counts, JumpWidths.WIDTHS, 1, 1e-6);
    var jumps =
        new Jumps(CLASSES, CLASSES, steep, steep, Distributions.uniform(CLASSES.count(), 2));
    ModelFile file = ModelFile.EMPTY.with("jumps", jumps::write);
    assertThrows(InputException.class, () -> file.parse("jumps", Jumps::read));
  }

  @Test
  void spellingSetsAsideAccentsAndWidth() {
    assertEquals(Spelling.of("election"), Spelling.of("élection"));
    assertEquals(Spelling.of("1997"), Spelling.of("１９９７"));
    assertEquals("elec", Spelling.of("électoral").prefix());
    assertEquals("京", Spelling.of("京都").prefix());
    assertEquals("𠮷", Spelling.of("𠮷田").prefix());
    assertNotEquals(Spelling.of("10001").prefix(), Spelling.of("10002").prefix());
  }
}
