package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.benchmarks.experiments.Table.number;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;

/** BLEU and output length by source length: Goto and Tanaka's Figure 4. */
final class LengthBands {
  private static final int BANDS = 6;

  private LengthBands() {}

  static void report(Report report, List<SystemOutput> systems) {
    SystemOutput reference = systems.get(0).reference();
    int[] lengths =
        reference.pairs().stream().mapToInt(pair -> pair.source().size()).sorted().toArray();
    // The last band is open, so that a few very long sentences do not stretch the others.
    int needed = (lengths[lengths.length * 19 / 20] + BANDS - 1) / BANDS;
    int width = needed <= 5 ? needed : (needed + 4) / 5 * 5;

    var heads = new ArrayList<>(List.of("Source words", "Sentences"));
    systems.forEach(system -> heads.add(system.name()));
    var table = new Table(heads);
    for (int b = 0; b < BANDS; b++) {
      int count = band(reference, b, width).pairs().size();
      String name = (b * width + 1) + (b == BANDS - 1 ? " or more" : " to " + (b + 1) * width);
      var cells = new ArrayList<Object>(List.of(name, count));
      for (SystemOutput system : systems) {
        SystemOutput part = band(system, b, width);
        cells.add(number(part.bleu(), 1) + " / " + number(part.lengthRatio(), 2));
      }
      if (count > 0) {
        table.row(cells.toArray());
      }
    }

    var plot = new Plot("Output length", "source words", "output words");
    double[] sourceLengths =
        IntStream.range(0, BANDS)
            .mapToDouble(
                b ->
                    band(reference, b, width).pairs().stream()
                        .mapToInt(pair -> pair.source().size())
                        .average()
                        .orElse(Double.NaN))
            .toArray();
    var drawn = new ArrayList<>(systems);
    drawn.add(reference);
    for (SystemOutput system : drawn) {
      plot.line(
          system.name(),
          sourceLengths,
          IntStream.range(0, BANDS)
              .mapToDouble(b -> band(system, b, width).meanLength())
              .toArray());
    }
    report.text("BLEU / length against the reference's.").table(table).plot("length", plot);
  }

  private static SystemOutput band(SystemOutput system, int index, int width) {
    return system.withSourceLength(
        index * width, index == BANDS - 1 ? Sentence.MAX_WORDS : (index + 1) * width);
  }
}
