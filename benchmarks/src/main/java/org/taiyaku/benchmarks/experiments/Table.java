package org.taiyaku.benchmarks.experiments;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.taiyaku.core.Metric;

/** A Markdown table. */
public final class Table {
  private final List<String> heads;
  private final List<List<String>> rows = new ArrayList<>();

  /** Starts a table with these column heads. */
  public Table(List<String> heads) {
    this.heads = List.copyOf(heads);
  }

  /** Starts a table with these column heads. */
  public Table(String... heads) {
    this(List.of(heads));
  }

  /** Adds a row. A double gets one decimal; {@link #number} gives others. */
  public Table row(Object... cells) {
    if (cells.length != heads.size()) {
      throw new IllegalArgumentException(cells.length + " cells for the columns " + heads);
    }
    rows.add(
        Arrays.stream(cells)
            .map(cell -> cell instanceof Double value ? number(value, 1) : cell.toString())
            .toList());
    return this;
  }

  /** A figure with this many decimals, or a dash where nothing was there to measure. */
  public static String number(double value, int decimals) {
    return Double.isFinite(value) ? String.format(Locale.ROOT, "%." + decimals + "f", value) : "–";
  }

  /** A difference, with its 95% interval in brackets. */
  static String interval(Metric.Comparison gain) {
    return "%s (%s to %s)"
        .formatted(number(gain.difference(), 1), number(gain.low(), 1), number(gain.high(), 1));
  }

  @Override
  public String toString() {
    return line(heads)
        + "|---".repeat(heads.size())
        + "|\n"
        + rows.stream().map(Table::line).collect(joining());
  }

  private static String line(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replaceAll("[\\\\|<>&*_`\\[\\]]", "\\\\$0").replaceAll("\\R", " "))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
