package org.taiyaku.smt.align.ibm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.smt.align.Fixtures.CLASSES;
import static org.taiyaku.smt.align.Fixtures.WORDS;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.Fixtures;

class FertilityModelTest {
  private static final double P1 = 0.1;

  // The worked example. Positions of f count from 1: e1 makes f2 and f5, e2 makes nothing, e3 makes
  // f1, e4 makes f4 and f6, and NULL makes f3.
  private static final int[] E = {1, 2, 3, 4};
  private static final int[] F = {5, 6, 7, 1, 2, 3};
  private static final int[] A = {3, 1, 0, 4, 1, 4};

  private final Random random = new Random(7);
  private final Distributions n = Fixtures.table(random, WORDS, Fertility.EVENTS);
  private final Distributions d = Fixtures.table(random, 1, AbsoluteDistortion.EVENTS);
  private final Distributions heads = Fixtures.table(random, 16, RelativeDistortion.HEAD_EVENTS);
  private final Distributions others = Fixtures.table(random, 4, RelativeDistortion.OTHER_EVENTS);
  private final Distributions vacant = Fixtures.table(random, 8, VacancyDistortion.EVENTS);
  private final float[][] t = Fixtures.matrix(random, F.length, E.length);
  private final Fertility fertility = new Fertility(n, P1);
  private final AbsoluteDistortion model3 = new AbsoluteDistortion(d);
  private final RelativeDistortion model4 = new RelativeDistortion(CLASSES, CLASSES, heads, others);
  private final VacancyDistortion model5 = new VacancyDistortion(CLASSES, vacant);

  private double exampleWithoutDistortion() {
    double ofNull = 5 * Math.pow(1 - P1, 4) * P1;
    double fertilities =
        n.probability(1, 2) * n.probability(2, 0) * n.probability(3, 1) * n.probability(4, 2);
    return ofNull * fertilities * t[0][3] * t[1][1] * t[2][0] * t[3][4] * t[4][1] * t[5][4];
  }

  private double exampleScore(Distortion distortion) {
    return new AlignmentClimb(new Cepts(F, E, A), t, fertility, model4).scoreWith(distortion);
  }

  /**
   * A table's weight for a jump, over its weights for the jumps from {@code least} to {@code most}.
   */
  private static double share(
      Distributions table, int context, int reach, int jump, int least, int most) {
    double sum = 0;
    for (int other = least; other <= most; other++) {
      sum += table.probability(context, reach + other);
    }
    return table.probability(context, reach + jump) / sum;
  }

  @Test
  void model3EqualsTheWorkedExample() {
    // Opposite e1, e3 and e4 lie f1, f4 and f6.
    int reach = AbsoluteDistortion.REACH;
    double e1 = 2 * share(d, 0, reach, 1, 0, 5) * share(d, 0, reach, 4, 0, 5);
    double e3 = share(d, 0, reach, -3, -3, 2);
    double e4 = 2 * share(d, 0, reach, -2, -5, 0) * share(d, 0, reach, 0, -5, 0);
    assertEquals(Math.log(exampleWithoutDistortion() * e1 * e3 * e4), exampleScore(model3), 1e-4);
  }

  @Test
  void model4EqualsTheWorkedExample() {
    // The classes of F are 2 3 1 1 2 3, and those of E are 1 2 3 1. e1's centre is ⌈3.5⌉ = 4.
    int zero = RelativeDistortion.HEAD_EVENTS / 2;
    double e1 = heads.probability(3, zero + 2) * others.probability(2, 3 - 1);
    double e3 = heads.probability(4 + 2, zero + 1 - 4);
    double e4 = heads.probability(3 * 4 + 1, zero + 4 - 1) * others.probability(3, 2 - 1);
    assertEquals(Math.log(exampleWithoutDistortion() * e1 * e3 * e4), exampleScore(model4), 1e-4);
  }

  @Test
  void model5EqualsTheWorkedExample() {
    int reach = VacancyDistortion.REACH;
    // f2 is vacancy 2 of the 5 that leave room; then f5 is 3rd of the 4 to its right.
    double e1 = share(vacant, 2 * 3, reach, 2, 1, 5) * share(vacant, 2 * 2 + 1, reach, 3, 1, 4);
    // f1, f3, f4 and f6 are vacant, three of them up to the centre; f1 is the first.
    double e3 = share(vacant, 2 * 2, reach, 1 - 3, 1 - 3, 4 - 3);
    // f3, f4 and f6 are vacant, none up to the centre; after f4, f6 is the only choice.
    double e4 = share(vacant, 2 * 1, reach, 2, 1, 2);
    assertEquals(Math.log(exampleWithoutDistortion() * e1 * e3 * e4), exampleScore(model5), 1e-4);
  }

  @Test
  void model5IsNotDeficient() {
    int[] f = {1, 1, 1, 1, 1};
    var byFertilities = new HashMap<List<Integer>, Double>();
    Fixtures.enumerate(
        f.length,
        3,
        a -> {
          var cepts = new Cepts(f, new int[] {1, 2, 3}, a);
          var key = List.of(cepts.fertility(1), cepts.fertility(2), cepts.fertility(3));
          byFertilities.merge(key, Math.exp(model5.log(cepts)), Double::sum);
        });
    assertEquals(56, byFertilities.size());
    byFertilities.values().forEach(sum -> assertEquals(1, sum, 1e-5));
  }

  @Test
  void tablesSumToOneWithTheirTails() {
    double counts = 0;
    double offsets = 0;
    for (int value = -200; value <= 200; value++) {
      counts += value < 0 ? 0 : Math.exp(fertility.log(value, 3));
      offsets += Math.exp(model4.logHead(value, 2, 1));
    }
    assertEquals(1, counts, 1e-5);
    assertEquals(1, offsets, 1e-5);
  }

  @Property(seed = "2", tries = 60)
  void everyGainEqualsRescoring(
      @ForAll long seed,
      @ForAll boolean relative,
      @ForAll @IntRange(min = 1, max = 7) int l,
      @ForAll @IntRange(min = 1, max = 12) int m) {
    var source = new Random(seed);
    int[] e = Fixtures.sentence(source, l);
    int[] f = Fixtures.sentence(source, m);
    float[][] lexical = Fixtures.matrix(source, m, l);
    int[] a = source.ints(m, 1, l + 1).toArray();
    Arrays.fill(a, 0, source.nextInt(m / 2 + 1), 0);
    Distortion.Local distortion = relative ? model4 : model3;
    var climb = new AlignmentClimb(new Cepts(f, e, a), lexical, fertility, distortion);
    double before = climb.score();
    for (int j = 0; j < m; j++) {
      for (int other = 0; other < l + 1 + m; other++) {
        int[] changed = a.clone();
        int k = other - l - 1;
        changed[j] = k < 0 ? other : a[k];
        if (k >= 0) {
          changed[k] = a[j];
        }
        double after =
            new AlignmentClimb(new Cepts(f, e, changed), lexical, fertility, distortion).score();
        assertEquals(after - before, k < 0 ? climb.moveGain(j, other) : climb.swapGain(j, k), 1e-6);
      }
    }
    assertArrayEquals(a, climb.alignment());

    climb.toLocalOptimum();
    assertTrue(climb.score() >= before);
    for (int j = 0; j < m; j++) {
      for (int i = 0; i <= l; i++) {
        assertTrue(climb.moveGain(j, i) < 1e-5);
      }
      for (int k = 0; k < m; k++) {
        assertTrue(climb.swapGain(j, k) < 1e-5);
      }
    }
  }

  @Test
  void aClimbLeavesAnInfeasibleStart() {
    var climb = new AlignmentClimb(new Cepts(F, E, new int[F.length]), t, fertility, model4);
    assertEquals(Double.NEGATIVE_INFINITY, climb.score());
    climb.toLocalOptimum();
    assertTrue(Double.isFinite(climb.score()));
  }

  @Test
  void withOneWordTheNeighbourhoodIsEveryAlignment() {
    int[] f = {5};
    float[][] lexical = {{0.1f, 0.2f, 0.3f, 0.1f, 0.4f}};
    for (Distortion distortion : List.of(model3, model4, model5)) {
      var model =
          distortion instanceof Distortion.Local local
              ? new FertilityModel(Hmm.start(CLASSES), fertility, local, null)
              : new FertilityModel(Hmm.start(CLASSES), fertility, model4, model5);
      var joint = new double[E.length + 1];
      Arrays.setAll(
          joint,
          i ->
              Math.exp(
                  new AlignmentClimb(new Cepts(f, E, new int[] {i}), lexical, fertility, model4)
                      .scoreWith(distortion)));
      double total = Arrays.stream(joint).sum();
      var found = model.expect(f, E, lexical, null);
      assertEquals(Math.log(total), found.logLikelihood(), 2e-3);
      for (int i = 0; i < joint.length; i++) {
        assertEquals(joint[i] / total, found.posteriors()[0][i], 2e-3);
      }
    }
  }

  @Test
  void model4sLookUpsMultiplyToItsScoreAfterLoadingToo() {
    var trained = Model4.train(Fixtures.corpus(random, 100), Workers.CALLER);
    var model = ModelFile.EMPTY.with("m", trained::write).parse("m", Model4::read);
    int[] e = {1, 99, 3};
    int[] f = {3, -1, 1, 2};
    int[] a = {3, 0, 1, 1};
    double product =
        model.logNull(1, 4)
            + model.logFertility(2, 1)
            + model.logFertility(0, 99)
            + model.logFertility(1, 3)
            + model.logT(3, 3)
            + model.logT(-1, 0)
            + model.logT(1, 1)
            + model.logT(2, 1)
            + model.logHead(3, 0, model.fClass(1))
            + model.logNonHead(1, model.fClass(2))
            + model.logHead(1 - 4, model.eClass(1), model.fClass(3));
    assertEquals(product, trained.score(f, e, a), 1e-4);
    assertEquals(product, model.climb(f, e, a).score(), 1e-4);
    assertArrayEquals(new int[] {1, 2, 3}, model.align(new int[] {4, 5, 6}, new int[] {4, 5, 6}));
  }

  @Test
  void model4IsEstimatedFromGivenAlignments() {
    int[][] e = {{1, 2}, {1}};
    int[][] f = {{3, 4, 5}, {3, 4}};
    int[][] a = {{1, 2, 0}, {1, 1}};
    var model = Model4.estimate(new Bitext(f, e, 6, 3), a, Workers.CALLER);
    assertEquals(Math.log(2 / 3.0), model.logT(3, 1), 1e-6);
    assertEquals(0, model.logT(5, 0), 1e-6);
    assertEquals(0.5, model.lexicon().inverse().get(4, 2), 1e-6);
    assertEquals((1 + 1) / (4 + 2.0), model.p1(), 1e-6);
  }
}
