package org.taiyaku.core;

import static java.util.Collections.nCopies;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.core.Metric.Splitting.SPACES;

import java.util.List;
import org.junit.jupiter.api.Test;

class SignificanceTest {
  private static final List<List<String>> REFERENCES = List.of(nCopies(10, "y"));
  // One-word sentences: the system alone is right on five, the baseline alone on two.
  private static final List<String> SYSTEM = List.of("y y y y y n n y y n".split(" ", -1));
  private static final List<String> BASELINE = List.of("n n n n n y y y y n".split(" ", -1));

  /** The chance of each lead from −10 to 10, over all 10¹⁰ ways to draw ten sentences. */
  private static double[] leads() {
    var chances = new double[21];
    chances[10] = 1;
    for (int draw = 0; draw < 10; draw++) {
      var next = new double[21];
      for (int lead = 1; lead < 20; lead++) {
        next[lead + 1] += 0.5 * chances[lead];
        next[lead - 1] += 0.2 * chances[lead];
        next[lead] += 0.3 * chances[lead];
      }
      chances = next;
    }
    return chances;
  }

  @Test
  void resamplingAgreesWithEnumeration() {
    double[] leads = leads();
    for (int lead = 1; lead < leads.length; lead++) {
      leads[lead] += leads[lead - 1];
    }
    Metric.Comparison found = Metric.WER.compare(SYSTEM, BASELINE, REFERENCES, SPACES, 1);
    assertEquals(-30, found.difference(), 1e-9);
    assertEquals(leads[10], found.p(), 0.035);
    assertEquals(-10 * quantile(leads, 0.975), found.low(), 10);
    assertEquals(-10 * quantile(leads, 0.025), found.high(), 10);
  }

  private static int quantile(double[] cumulative, double share) {
    int index = 0;
    while (cumulative[index] < share) {
      index++;
    }
    return index - 10;
  }

  @Test
  void theOrderOfTheSystemsChangesOnlyTheSign() {
    Metric.Comparison one = Metric.WER.compare(SYSTEM, BASELINE, REFERENCES, SPACES, 1);
    Metric.Comparison other = Metric.WER.compare(BASELINE, SYSTEM, REFERENCES, SPACES, 1);
    assertEquals(one.p(), other.p());
    assertEquals(one.low(), -other.high(), 1e-9);
  }

  @Test
  void aSystemDoesNotDifferFromItself() {
    assertEquals(
        new Metric.Comparison(0, 0, 0, 1),
        Metric.WER.compare(SYSTEM, SYSTEM, REFERENCES, SPACES, 1));
  }
}
