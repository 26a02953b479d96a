package org.taiyaku.formats.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.lines.Columns;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/** One table's rows, and which of its columns hold the source and the target. */
final class Sheet {
  private static final int MAX_TITLE_ROWS = 20;

  /** {@code line} is the row's first line in a text file, or its number in a spreadsheet. */
  record Row(long line, List<String> cells) {
    int width() {
      return Columns.width(cells);
    }
  }

  /** A text to write into a row. */
  record Cell(Row row, int column, String text) {}

  private final String file;
  private final List<Row> rows;
  private final Columns columns;
  private final UnaryOperator<Segment> chosen;
  private final @Nullable Cell newHeading;

  /** {@code mayGrow} lets a target language that no column has get a new one. */
  Sheet(String file, List<Row> all, Corpus.Options options, boolean mayGrow) {
    this.file = file;
    chosen = LanguageChoice.chosen(options);
    List<Row> filled = all.stream().filter(row -> row.width() > 0).toList();
    Row header = header(filled, options);
    Row grown = mayGrow ? withTargetColumn(filled, header, options) : null;
    newHeading = grown == null ? null : new Cell(grown, grown.width() - 1, options.to());
    Row first = grown != null ? grown : header != null ? header : filled.get(0);
    Segment place = Segment.of(file, first.line, "", "", "");
    if (grown != null || header != null) {
      columns = Columns.of(first.cells, first.width(), options, place);
      rows =
          filled.stream()
              .filter(row -> row.line > first.line && !row.cells.equals(first.cells))
              .toList();
    } else {
      columns = Columns.unheaded(usualWidth(filled), firstUsed(filled), options, place);
      rows = filled;
    }
  }

  /** Rows above the header are titles. */
  static @Nullable Row header(List<Row> rows, Corpus.Options options) {
    return top(rows).filter(row -> Columns.isHeader(row.cells, options)).findFirst().orElse(null);
  }

  private static Stream<Row> top(List<Row> rows) {
    return rows.stream().filter(row -> row.width() > 0).limit(MAX_TITLE_ROWS);
  }

  /** The header with a heading for the target added, if that is what it lacks. */
  private static @Nullable Row withTargetColumn(
      List<Row> rows, @Nullable Row header, Corpus.Options options) {
    if (!Language.of(options.to()).isKnown()
        || (header != null && Columns.hasTarget(header.cells, options))) {
      return null;
    }
    int width = rows.stream().mapToInt(Row::width).max().orElse(0);
    List<Row> grown =
        (header != null ? Stream.of(header) : top(rows))
            .map(
                row ->
                    new Row(row.line, with(row.cells, Math.max(width, row.width()), options.to())))
            .toList();
    return header(grown, options);
  }

  /** Cells with one set, and as many empty ones before it as it needs. */
  static List<String> with(List<String> cells, int column, String text) {
    var longer = new ArrayList<>(cells);
    while (longer.size() <= column) {
      longer.add("");
    }
    longer.set(column, text);
    return longer;
  }

  /** The commonest width of the rows that have more than a source. */
  static int usualWidth(List<Row> rows) {
    int first = firstUsed(rows);
    var votes = new TreeMap<Integer, Integer>(Map.of(first + 2, 0));
    rows.stream()
        .filter(row -> row.width() > first + 1)
        .forEach(row -> votes.merge(row.width(), 1, Integer::sum));
    return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static int firstUsed(List<Row> rows) {
    return rows.stream()
        .flatMapToInt(
            row ->
                IntStream.range(0, row.width())
                    .filter(n -> !Words.isBlank(row.cells.get(n)))
                    .limit(1))
        .min()
        .orElse(0);
  }

  private Segment segment(Row row) {
    int most = columns.width();
    return row.width() > most
        ? Segment.unreadable(
            file,
            row.line,
            String.join(" ", row.cells),
            row.width() + " columns, where other rows have " + most)
        : chosen.apply(columns.segment(row.cells, file, row.line));
  }

  List<Segment> segments() {
    return rows.stream().map(this::segment).toList();
  }

  private List<Row> open() {
    return rows.stream()
        .filter(row -> !segment(row).hasProblem() && Targets.isMissing(segment(row)))
        .toList();
  }

  List<Segment> untranslated() {
    return open().stream().map(this::segment).toList();
  }

  /** The cells to write, given a draft for each untranslated segment. */
  List<Cell> cells(List<Filler.Draft> drafts) {
    var cells = new ArrayList<Cell>();
    Targets.drafted(open(), drafts)
        .forEach((row, draft) -> cells.add(new Cell(row, columns.target(), draft.text())));
    if (newHeading != null) {
      cells.add(newHeading);
    }
    return cells;
  }

  /** The source in a cell's row. */
  String sourceOf(Cell cell) {
    return columns.segment(cell.row.cells, file, cell.row.line).source();
  }
}
