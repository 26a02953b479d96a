package org.taiyaku.smt.align.ibm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.smt.align.Fixtures.CLASSES;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.Fixtures;
import org.taiyaku.smt.align.JumpWidths;

class HmmTest {
  private static final float NULL_RATE = 0.3f;

  /** P(f, a | e), straight from the definition. It reports each jump's place in the counts. */
  private static double joint(
      Distributions widths, int[] e, float[][] t, int[] a, IntConsumer jumps) {
    double p = 1;
    int i = 0;
    for (int j = 0; j <= a.length; j++) {
      int k = j < a.length ? a[j] : e.length + 1;
      p *= j < a.length ? t[j][k] : 1;
      if (k == 0) {
        p *= NULL_RATE;
      } else {
        int context = i == 0 ? 0 : CLASSES.of(e[i - 1]);
        p *= (1 - NULL_RATE) * Fixtures.jump(widths, context, i, k, e.length);
        jumps.accept(context * JumpWidths.WIDTHS + Fixtures.width(k - i));
        i = k;
      }
    }
    return p;
  }

  // Sentences of up to 20 words reach the far jumps in both directions.
  @Property(seed = "1", tries = 60)
  void forwardBackwardAndViterbiEqualEnumeration(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 20) int l,
      @ForAll @IntRange(min = 1, max = 6) int length) {
    int m = Math.min(length, l > 7 ? 3 : l > 3 ? 4 : 6);
    var random = new Random(seed);
    Distributions widths = Fixtures.table(random, CLASSES.count(), JumpWidths.WIDTHS);
    var hmm = new Hmm(CLASSES, widths, NULL_RATE);
    int[] e = Fixtures.sentence(random, l);
    float[][] t = Fixtures.matrix(random, m, l);

    var links = new double[m][l + 1];
    var jumps = new double[hmm.countSize()];
    var totalAndBest = new double[2];
    Fixtures.enumerate(
        m,
        l,
        a -> {
          double p = joint(widths, e, t, a, index -> {});
          joint(widths, e, t, a, index -> jumps[index] += p);
          totalAndBest[0] += p;
          totalAndBest[1] = Math.max(totalAndBest[1], p);
          for (int j = 0; j < m; j++) {
            links[j][a[j]] += p;
          }
        });
    double total = totalAndBest[0];

    var counts = new ExpectedCounts(hmm.countSize());
    var found = hmm.expect(new int[m], e, t, counts);
    assertEquals(Math.log(total), found.logLikelihood(), 1e-4);
    for (int j = 0; j < m; j++) {
      for (int i = 0; i <= l; i++) {
        assertEquals(links[j][i] / total, found.posteriors()[j][i], 1e-4);
      }
    }
    double[] expected = Arrays.stream(jumps).map(count -> count / total).toArray();
    assertArrayEquals(expected, counts.slice(0, jumps.length), 1e-4);
    assertEquals(1, joint(widths, e, t, hmm.viterbi(e, t), index -> {}) / totalAndBest[1], 1e-4);
  }
}
