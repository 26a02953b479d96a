package org.taiyaku.smt.tune;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Metric;
import org.taiyaku.smt.tune.MinimumRisk.Candidate;

class MinimumRiskTest {
  private static final List<String> REFERENCE = List.of("a", "b", "c", "d", "e", "f", "g", "h");
  private static final double[] PRIOR = {1, 0, 0, 0};

  /** Feature 1 counts wrong words, 2 counts right ones, and 0 and 3 are noise. */
  private static MinimumRisk problem(int sentences) {
    var random = new Random(1);
    var lists = new ArrayList<List<Candidate>>();
    for (int s = 0; s < sentences; s++) {
      lists.add(new ArrayList<>());
      for (int c = 0; c < 6; c++) {
        List<String> words =
            REFERENCE.stream()
                .map(word -> random.nextInt(5) == 0 ? "?" : word)
                .skip(c % 2)
                .toList();
        double wrong = words.stream().filter("?"::equals).count();
        double[] features = {
          random.nextGaussian(), wrong, words.size() - wrong, random.nextGaussian()
        };
        lists
            .get(s)
            .add(new Candidate(features, Metric.BLEU.statistics(words, List.of(REFERENCE))));
      }
    }
    return new MinimumRisk(lists, PRIOR, 150);
  }

  @Test
  void theGradientEqualsFiniteDifferences() {
    MinimumRisk risk = problem(40);
    double[] weights = {1, -0.3, 0.2, 0.4};
    double[] gradient = risk.gradient(weights);
    for (int f = 0; f < weights.length; f++) {
      double[] up = weights.clone();
      double[] down = weights.clone();
      up[f] += 0.01;
      down[f] -= 0.01;
      assertEquals((risk.objective(up) - risk.objective(down)) / 0.02, gradient[f], 0.02);
    }
  }

  @Test
  void learnsWhatPredictsQualityWithinTheFloorsAndLessFromFewSentences() {
    double[] floors = {0, -0.1, -9, -9};
    double[] many = problem(400).optimise(PRIOR, floors);
    assertEquals(1, many[0]);
    assertEquals(-0.1, many[1]);
    assertTrue(many[2] > 0.7 && Math.abs(many[3]) < 0.3);
    assertTrue(problem(5).optimise(PRIOR, floors)[2] < many[2] / 2);
  }
}
