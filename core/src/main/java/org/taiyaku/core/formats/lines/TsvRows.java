package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.Words;

/**
 * Cuts TSV lines into cells. Most corpora do not quote cells, and a sentence may well start with a
 * quotation mark, so quotes are removed only where a spreadsheet must have added them.
 */
final class TsvRows {
  private final Lookahead lines;
  private @Nullable Quoting quoting;

  private enum Quoting {
    NEVER,
    WHERE_NEEDED,
    ALWAYS
  }

  TsvRows(Lookahead lines) {
    this.lines = lines;
  }

  /** The cells of the row that starts with this line, just read. It may go on for more lines. */
  List<String> cells(String line) throws IOException {
    List<String> plain = split(line);
    if (plain.stream().noneMatch(cell -> cell.startsWith("\""))) {
      return plain;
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

  private String unquoted(String cell) {
    if (!cell.startsWith("\"")) {
      return cell;
    }
    String inner = cell.substring(1, cell.length() - 1);
    boolean needed = inner.isEmpty() || inner.chars().anyMatch(c -> "\",\t\n".indexOf(c) >= 0);
    return needed || quoting == Quoting.ALWAYS ? inner.replace("\"\"", "\"") : cell;
  }

  private static Quoting quotingOf(List<String> sample) {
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
      }
      at += Math.max(used, 1);
    }
    if (bare && !doubled) {
      return Quoting.NEVER;
    }
    return always && rows > 1 ? Quoting.ALWAYS : Quoting.WHERE_NEEDED;
  }

  /** Adds a row's cells, quotes and all. Returns its number of lines, or 0 for broken quoting. */
  private static int parse(List<String> sample, int first, List<String> cells) {
    var cell = new StringBuilder();
    boolean inside = false;
    boolean everyLineIsARow = true;
    for (int at = first; at < sample.size(); at++) {
      String line = sample.get(at);
      everyLineIsARow &= line.contains("\t");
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

  /** The number of cells up to the last that is not blank. */
  static int width(List<String> cells) {
    int width = cells.size();
    while (width > 0 && Words.isBlank(cells.get(width - 1))) {
      width--;
    }
    return width;
  }
}
