package org.taiyaku.formats.tables;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.Filler;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.base.Targets;

/** A spreadsheet with a column for each language. It has no way to mark a cell for review. */
abstract class TableFormat extends NamedFormat {
  /** A parsed file. */
  interface Workbook {
    /** The rows of each sheet. */
    List<List<Sheet.Row>> sheets();

    /** The file with cells written, which are given for each sheet by its index. */
    byte[] with(Map<Integer, List<Sheet.Cell>> cells, Map<Integer, Sheet> sheets)
        throws IOException;
  }

  TableFormat(String name, String... extensions) {
    super(name, Layout.TABLE, extensions);
  }

  abstract Workbook parse(InputFile file) throws IOException;

  @Override
  public final boolean canFill() {
    return true;
  }

  /** The sheets that have a header or, if none has, the first that is not empty. */
  private static Map<Integer, Sheet> chosen(Workbook book, InputFile file, boolean mayGrow) {
    var chosen = new LinkedHashMap<Integer, Sheet>();
    List<List<Sheet.Row>> sheets = book.sheets();
    boolean anyHeader =
        sheets.stream().anyMatch(rows -> Sheet.header(rows, file.options()) != null);
    for (int n = 0; n < sheets.size(); n++) {
      List<Sheet.Row> rows = sheets.get(n);
      if (anyHeader
          ? Sheet.header(rows, file.options()) != null
          : chosen.isEmpty() && rows.stream().anyMatch(row -> row.width() > 0)) {
        chosen.put(n, new Sheet(file.name(), rows, file.options(), mayGrow));
      }
    }
    return chosen;
  }

  @Override
  public final Records pairs(InputFile file) throws IOException {
    return Records.of(
        chosen(parse(file), file, false).values().stream()
            .flatMap(sheet -> sheet.segments().stream())
            .toList());
  }

  @Override
  public final Template template(InputFile input, InputFile output) throws IOException {
    Workbook book = parse(input);
    Map<Integer, Sheet> sheets = chosen(book, input, true);
    return new Template() {
      @Override
      public List<Segment> untranslated() {
        return sheets.values().stream().flatMap(sheet -> sheet.untranslated().stream()).toList();
      }

      @Override
      public byte[] filled(List<Filler.Draft> drafts) throws IOException {
        var cells = new HashMap<Integer, List<Sheet.Cell>>();
        int done = 0;
        for (var sheet : sheets.entrySet()) {
          int count = sheet.getValue().untranslated().size();
          cells.put(sheet.getKey(), sheet.getValue().cells(drafts.subList(done, done + count)));
          done += count;
        }
        return book.with(cells, sheets);
      }

      @Override
      public boolean marksForReview() {
        return false;
      }

      @Override
      public List<Segment> lostFrom(InputFile old) throws IOException {
        return Targets.finishedOnlyIn(everyCell(parse(old), old), everyCell(book, old));
      }
    };
  }

  /** Any cell may be someone's work, in whichever column it is. */
  private static List<Segment> everyCell(Workbook book, InputFile file) {
    return book.sheets().stream()
        .flatMap(List::stream)
        .flatMap(
            row ->
                row.cells().stream().map(cell -> Segment.of(file.name(), row.line(), "", "", cell)))
        .toList();
  }
}
