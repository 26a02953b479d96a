package org.taiyaku.benchmarks.lessons;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** A lesson's Markdown. Its tables hold the worked examples, which pictures and tests both read. */
public record Page(String text) {
  private static final Pattern TABLE = Pattern.compile("(?m)(?:^\\|.*\\|\n)+");
  private static final Pattern UNESCAPED_BAR = Pattern.compile("(?<!\\\\)\\|");

  /** A table, whose first column names its rows. */
  public record Table(List<String> header, List<List<String>> rows) {
    /** The cells of a row, after its name. */
    public List<String> row(String name) {
      return rows.stream()
          .filter(row -> row.get(0).equals(name))
          .map(row -> row.subList(1, row.size()))
          .findFirst()
          .orElseThrow(() -> new NoSuchElementException(name + " under " + header));
    }

    /** The same as numbers. */
    public double[] numbers(String name) {
      return row(name).stream().mapToDouble(Page::number).toArray();
    }

    /** The headings, after the first. */
    public List<String> columns() {
      return header.subList(1, header.size());
    }
  }

  /** Reads a page, whatever line ends its checkout gave it. */
  public static Page read(Path file) throws IOException {
    return new Page(Files.readString(file).replace("\r\n", "\n"));
  }

  /** The table whose first heading is {@code corner}. */
  public Table table(String corner) {
    return TABLE
        .matcher(text)
        .results()
        .map(match -> match.group().lines().map(Page::cells).toList())
        .filter(lines -> lines.get(0).get(0).equals(corner))
        .map(lines -> new Table(lines.get(0), lines.subList(2, lines.size())))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("a table headed " + corner));
  }

  private static List<String> cells(String line) {
    return Arrays.stream(UNESCAPED_BAR.split(line.substring(1, line.length() - 1), -1))
        .map(cell -> cell.replace("\\|", "|").replace("**", "").strip())
        .toList();
  }

  /** Reads a decimal or a fraction. An empty cell is 0. */
  public static double number(String cell) {
    int bar = cell.indexOf('/');
    if (bar >= 0) {
      return number(cell.substring(0, bar)) / number(cell.substring(bar + 1));
    }
    return cell.isEmpty() ? 0 : Double.parseDouble(cell.replace('−', '-'));
  }
}
