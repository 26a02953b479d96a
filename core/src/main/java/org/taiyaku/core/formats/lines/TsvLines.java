package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.Segment;

/** Tab-separated rows, with or without a header. */
final class TsvLines implements Records {
  static final int MAX_TITLE_LINES = 10;

  private final Lookahead lines;
  private final TsvRows rows;
  private final Corpus.Options options;
  private @Nullable Columns columns;
  private boolean titled;

  TsvLines(Lookahead lines, Corpus.Options options) {
    this.lines = lines;
    this.rows = new TsvRows(lines);
    this.options = options;
  }

  @Override
  public @Nullable Segment read() throws IOException {
    Segment line = lines.read();
    if (line == null || line.hasProblem()) {
      return line;
    }
    List<String> cells = rows.cells(line.source(), columns);
    int width = Columns.width(cells);
    if (columns == null && width < 2 && isTitle(cells)) {
      return read();
    } else if (width == 0) {
      return Segment.of(line.file(), line.line(), "", "", "");
    } else if (cells.size() == 1) {
      return unreadable(line, "no tab between source and target");
    } else if (columns == null && width == 1) {
      return Segment.of(line.file(), line.line(), "", cells.get(0), "");
    } else if (columns == null) {
      columns = Columns.of(cells, width == 2 ? 2 : usualWidth(width), options, line);
      if (columns.headed()) {
        return read();
      }
    }
    if (width > columns.width()) {
      return unreadable(line, width + " columns, where other rows have " + columns.width());
    }
    return columns.segment(cells, line.file(), line.line());
  }

  /**
   * Whether a line above the first full row is a title: that row is a header, or the line is set
   * off from it by an empty row or as a comment. Any other may be a row with no translation.
   */
  private boolean isTitle(List<String> line) throws IOException {
    boolean setOff = line.size() == 1 && line.get(0).startsWith("#");
    for (String text : lines.peek(MAX_TITLE_LINES)) {
      List<String> cells = TsvRows.split(text.replace("\"", ""));
      if (Columns.width(cells) > 1) {
        titled |= setOff;
        return setOff || (titled && Columns.width(line) == 0) || Columns.isHeader(cells, options);
      }
      setOff |= Columns.width(cells) == 0 && Columns.width(line) > 0;
    }
    return false;
  }

  /** The commonest width, in case the first row has a stray tab. */
  private int usualWidth(int first) throws IOException {
    var votes = new HashMap<Integer, Integer>();
    int usual = first;
    for (String line : lines.peek(Lookahead.SAMPLE)) {
      // A line with an odd number of quotes may be only a part of a row.
      boolean whole = line.chars().filter(c -> c == '"').count() % 2 == 0;
      int width = whole ? Columns.width(TsvRows.split(line)) : 0;
      if (width > 1 && votes.merge(width, 1, Integer::sum) > votes.getOrDefault(usual, 0)) {
        usual = width;
      }
    }
    return usual;
  }

  private static Segment unreadable(Segment line, String problem) {
    return Segment.unreadable(line.file(), line.line(), line.source(), problem);
  }

  @Override
  public boolean ready() throws IOException {
    return lines.ready();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
