package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.Words;

/**
 * Cuts TSV lines into cells. Most corpora do not quote cells, and a sentence may well start with a
 * quotation mark, so quotes are removed only where a spreadsheet must have added them.
 */
final class TsvRows {
  private final Lookahead lines;
  private @Nullable Quoting quoting;
  // Excel quotes every cell that has a comma, so one without quotes shows that this is not Excel's.
  private boolean hasBareComma;
  private int width;

  private enum Quoting {
    NEVER,
    WHERE_NEEDED,
    ALWAYS
  }

  TsvRows(Lookahead lines) {
    this.lines = lines;
  }

  /** The cells of the row that starts with this line, just read. It may go on for more lines. */
  List<String> cells(String line, @Nullable Columns columns) throws IOException {
    List<String> plain = split(line);
    if (plain.stream().noneMatch(cell -> cell.startsWith("\""))) {
      hasBareComma |= line.contains(",");
      return plain;
    } else if (columns != null && columns.isExported()) {
      quoting = Quoting.ALWAYS;
      width = Integer.MAX_VALUE;
    } else {
      width = columns == null ? commonestWidth(line) : columns.width();
    }
    var sample = new ArrayList<>(List.of(line));
    if (quoting == null || (quoting != Quoting.NEVER && parse(sample, 0, new ArrayList<>()) == 0)) {
      sample.addAll(lines.peek(Lookahead.SAMPLE));
    }
    quoting = quoting == null ? quotingOf(sample) : quoting;
    var cells = new ArrayList<String>();
    int used = quoting == Quoting.NEVER ? 0 : parse(sample, 0, cells);
    if (used == 0) {
      return plain;
    }
    for (int i = 1; i < used; i++) {
      lines.read();
    }
    return cells.stream().map(this::unquoted).toList();
  }

  private int commonestWidth(String first) throws IOException {
    var votes = new HashMap<Integer, Integer>(Map.of(2, 0));
    Stream.concat(Stream.of(first), lines.peek(Lookahead.SAMPLE).stream())
        .filter(line -> line.contains("\t"))
        .forEach(line -> votes.merge(split(line).size(), 1, Integer::sum));
    return Collections.max(
            votes.entrySet(),
            Map.Entry.<Integer, Integer>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey()))
        .getKey();
  }

  private String unquoted(String cell) {
    if (!cell.startsWith("\"")) {
      return cell;
    }
    String inner = cell.substring(1, cell.length() - 1);
    boolean needed =
        inner.isEmpty()
            || inner.chars().anyMatch(c -> "\"\t\n".indexOf(c) >= 0 || (c == ',' && !hasBareComma));
    return needed || quoting == Quoting.ALWAYS ? inner.replace("\"\"", "\"") : cell;
  }

  private Quoting quotingOf(List<String> sample) {
    int rows = 0;
    boolean always = true;
    boolean doubled = false;
    boolean bare = false;
    for (int at = 0; at < sample.size(); rows++) {
      var cells = new ArrayList<String>();
      int used = parse(sample, at, cells);
      // The sample may end inside a cell.
      bare |= used == 0 && at < Lookahead.SAMPLE / 2;
      for (String cell : cells) {
        boolean quoted = cell.startsWith("\"");
        always &= quoted || Words.isBlank(cell) || cell.chars().allMatch(Character::isDigit);
        doubled |= used > 0 && quoted && cell.length() > 4 && cell.contains("\"\"");
        bare |= !quoted && cell.contains("\"");
        hasBareComma |= !quoted && cell.contains(",");
      }
      at += Math.max(used, 1);
    }
    if (bare && !doubled) {
      return Quoting.NEVER;
    }
    return always && rows > 1 ? Quoting.ALWAYS : Quoting.WHERE_NEEDED;
  }

  /** Adds a row's cells, quotes and all. Returns its number of lines, or 0 for broken quoting. */
  private int parse(List<String> sample, int first, List<String> cells) {
    var cell = new StringBuilder();
    boolean inside = false;
    boolean everyLineIsARow = true;
    for (int at = first; at < sample.size(); at++) {
      String line = sample.get(at);
      everyLineIsARow &= split(line).size() >= width;
      for (int i = 0; i < line.length(); i++) {
        char c = line.charAt(i);
        boolean quoted = !cell.isEmpty() && cell.charAt(0) == '"';
        if (c == '\t' && !inside) {
          cells.add(cell.toString());
          cell.setLength(0);
          continue;
        } else if (c == '"' && (quoted || cell.isEmpty())) {
          inside = !inside;
        } else if (quoted && !inside) {
          return 0;
        }
        cell.append(c);
      }
      if (!inside) {
        cells.add(cell.toString());
        // A quotation that runs over several rows must not swallow them.
        boolean swallows = everyLineIsARow && (at > first || cells.size() == 1);
        return swallows ? 0 : at - first + 1;
      }
      cell.append('\n');
    }
    return 0;
  }

  static List<String> split(String line) {
    return List.of(line.split("\t", -1));
  }
}
