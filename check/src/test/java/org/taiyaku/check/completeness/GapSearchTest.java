package org.taiyaku.check.completeness;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.check.completeness.GapSearch.Gap;
import org.taiyaku.check.completeness.GapSearch.Prior;
import org.taiyaku.core.Sentence;

class GapSearchTest {
  private static MeasuredText measure(List<String> words) {
    return new MeasuredText(Sentence.ofTokens(String.join(" ", words)), 1);
  }

  private static List<String> sentences(Random random, int count) {
    var words = new ArrayList<String>();
    for (int s = 0; s < count; s++) {
      random.ints(2 + random.nextInt(8), 2, 10).forEach(length -> words.add("w".repeat(length)));
      words.add(".");
    }
    return words;
  }

  @Property(seed = "1")
  void moreMissingTextNeverLowersTheOdds(@ForAll long seed) {
    var random = new Random(seed);
    MeasuredText source = measure(sentences(random, 1 + random.nextInt(4)));
    List<String> target = sentences(random, 1 + random.nextInt(4));
    double[] evidence = random.doubles(source.words(), -2, 2).toArray();
    var norm = new LengthNorm(1, 0.75 + random.nextDouble(), 0.1 * random.nextDouble());
    double before = Double.NEGATIVE_INFINITY;
    while (!target.isEmpty()) {
      double odds = GapSearch.of(source, measure(target), evidence, norm, Prior.OMISSION).logOdds();
      assertTrue(odds >= before - 1e-9, before + " fell to " + odds + " at " + target);
      before = odds;
      target.remove(random.nextInt(target.size()));
      evidence[random.nextInt(evidence.length)] += random.nextDouble();
    }
  }

  @Property(seed = "1", tries = 30)
  void theRecurrenceAgreesWithEnumeration(@ForAll long seed) {
    var random = new Random(seed);
    double[] evidence = random.doubles(1 + random.nextInt(7), -3, 3).toArray();
    var inside = new double[evidence.length];
    double sum = 0;
    int passages = 0;
    for (int start = 0; start < evidence.length; start++) {
      for (int end = start + 1; end <= evidence.length; end++, passages++) {
        double term = Math.exp(Arrays.stream(evidence, start, end).sum());
        sum += term;
        for (int k = start; k < end; k++) {
          inside[k] += term;
        }
      }
    }
    double all = sum;
    Gap gap = GapSearch.byWords(evidence);
    assertEquals(Math.log(all / passages), gap.logOdds(), 1e-9);
    assertArrayEquals(Arrays.stream(inside).map(term -> term / all).toArray(), gap.words(), 1e-9);
  }

  @Test
  void theSentenceWhoseWordsAreUnansweredIsTheGap() {
    MeasuredText source = measure(List.of("aaaa bbbb cccc . dddd eeee ffff . gggg hhhh iiii ."));
    double[] evidence = {-1, -1, -1, 0, 1, -0.5, 1, 0, -1, -1, -1, 0};
    MeasuredText target = measure(List.of("aaaa bbbb cccc . gggg hhhh iiii ."));
    Gap gap = GapSearch.of(source, target, evidence, new LengthNorm(1, 1, 0), Prior.OMISSION);
    for (int j = 0; j < evidence.length; j++) {
      assertEquals(j >= 4 && j < 8, gap.words()[j] > 0.5, "word " + j);
    }
  }

  @Test
  void overwhelmingEvidenceDoesNotOverflow() {
    MeasuredText source = measure(sentences(new Random(1), 100));
    var evidence = new double[source.words()];
    Arrays.fill(evidence, 4);
    Gap gap = GapSearch.of(source, measure(List.of("a")), evidence, LengthNorm.ANY, Prior.OMISSION);
    assertTrue(gap.logOdds() > 1000 && Double.isFinite(gap.logOdds()));
    assertEquals(1, gap.words()[evidence.length / 2], 1e-6);
  }

  @Test
  void anInitialEndsNoSentenceOfTokens() {
    assertEquals(2, measure(List.of("m . dupont est venu . il rit .".split(" ", -1))).sentences());
  }
}
