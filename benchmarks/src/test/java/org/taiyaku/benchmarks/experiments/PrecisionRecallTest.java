package org.taiyaku.benchmarks.experiments;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.taiyaku.benchmarks.experiments.PrecisionRecall.Item;

class PrecisionRecallTest {
  @Example
  void aWorkedExample() {
    var curve =
        new PrecisionRecall(
            List.of(new Item(1, false), new Item(4, true), new Item(2, true), new Item(3, false)));
    assertEquals((1 + 2 / 3.0) / 2, curve.averagePrecision(), 1e-12);
    assertEquals(0.5, curve.chance());
    assertArrayEquals(new double[] {1, 2 / 3.0}, curve.precisionAt(new double[] {0.5, 0.6}), 1e-12);
  }

  @Property(seed = "1", tries = 100)
  void bothMeasuresEqualTheirDefinitionsDespiteTies(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 4) Integer> positives,
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 4) Integer> negatives) {
    var items = new ArrayList<Item>();
    positives.forEach(score -> items.add(new Item(score, true)));
    negatives.forEach(score -> items.add(new Item(score, false)));
    double precisions = 0;
    double wins = 0;
    for (int score : positives) {
      double found = (double) positives.stream().filter(other -> other >= score).count();
      precisions += found / (double) items.stream().filter(item -> item.score() >= score).count();
      wins +=
          negatives.stream().mapToDouble(other -> (Integer.signum(score - other) + 1) / 2.0).sum();
    }
    var curve = new PrecisionRecall(items);
    assertEquals(precisions / positives.size(), curve.averagePrecision(), 1e-12);
    assertEquals(wins / positives.size() / negatives.size(), curve.areaUnderRoc(), 1e-12);
  }
}
