package org.taiyaku.formats.tables;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.formats.tables.Sheet.Row;

/** A CSV file, with the place of each row so that a filled one alone is written again. */
final class CsvFile implements TableFormat.Workbook {
  private static final String SEPARATORS = "\t;,";
  private static final int SAMPLE = 100;
  private static final Pattern DECLARED = Pattern.compile("\"?sep=([^\"\\r\\n])\"?\\R");
  private static final Pattern FORMULA = Pattern.compile("\\s*[-=+@]");

  private record Place(int start, int end) {}

  private final TextFile file;
  private final IntUnaryOperator lines;
  private final int offset;
  private final char separator;
  private final List<Row> rows = new ArrayList<>();
  private final Map<Long, Place> places = new HashMap<>();

  CsvFile(TextFile file, Corpus.Options options) throws IOException {
    this.file = file;
    lines = file.lines();
    Matcher declared = DECLARED.matcher(file.text());
    offset = declared.lookingAt() ? declared.end() : 0;
    separator = offset > 0 ? declared.group(1).charAt(0) : likeliestSeparator(options);
    var starts = new ArrayList<Integer>();
    try (CSVParser parser = parser(separator)) {
      long line = lines.applyAsInt(offset);
      try {
        for (CSVRecord record : parser) {
          starts.add(offset + (int) record.getCharacterPosition());
          rows.add(row(record));
          line = parser.getCurrentLineNumber() + lines.applyAsInt(offset);
        }
      } catch (UncheckedIOException e) {
        String problem =
            "not valid CSV: a cell that starts with a quote must end with one, and double those inside";
        throw new InputException(Kind.INVALID, file.name(), line, problem, e);
      }
    }
    starts.add(file.text().length());
    for (int n = 0; n < rows.size(); n++) {
      int end = starts.get(n + 1);
      while (end > starts.get(n) && "\r\n".indexOf(file.text().charAt(end - 1)) >= 0) {
        end--;
      }
      places.put(rows.get(n).line(), new Place(starts.get(n), end));
    }
  }

  private CSVParser parser(char delimiter) throws IOException {
    var reader = new StringReader(file.text().substring(offset));
    // Typed files put a space after every separator. Elsewhere such a space is the cell's own.
    String first = file.text().substring(offset).lines().findFirst().orElse("");
    boolean spaced =
        first.contains(delimiter + " ")
            && !first.replace(delimiter + " ", "").contains("" + delimiter);
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(spaced)
        .get()
        .parse(reader);
  }

  private Row row(CSVRecord record) {
    return new Row(
        lines.applyAsInt(offset + (int) record.getCharacterPosition()),
        record.stream().map(cell -> cell.replace("\r\n", "\n")).toList());
  }

  /** The one that gives a header, or else the most rows of one width. Prose has fewest tabs. */
  private char likeliestSeparator(Corpus.Options options) throws IOException {
    char best = ',';
    long most = 0;
    for (int n = 0; n < SEPARATORS.length(); n++) {
      List<Row> sample = sample(SEPARATORS.charAt(n));
      var widths = new HashMap<Integer, Long>();
      sample.stream()
          .filter(row -> row.cells().size() > 1)
          .forEach(row -> widths.merge(row.cells().size(), 1L, Long::sum));
      long score = widths.values().stream().max(Long::compare).orElse(0L);
      score += Sheet.header(sample, options) != null ? SAMPLE : 0;
      if (score > most) {
        most = score;
        best = SEPARATORS.charAt(n);
      }
    }
    return best;
  }

  private List<Row> sample(char delimiter) throws IOException {
    var sample = new ArrayList<Row>();
    try (CSVParser parser = parser(delimiter)) {
      parser.stream().limit(SAMPLE).forEach(record -> sample.add(row(record)));
    } catch (UncheckedIOException e) {
      // The rows before the fault still count, and the real reading reports it.
    }
    return sample;
  }

  @Override
  public List<List<Row>> sheets() {
    return List.of(rows);
  }

  @Override
  public byte[] with(Map<Integer, List<Sheet.Cell>> cells, Map<Integer, Sheet> sheets) {
    var splices = new Splices(file.text());
    for (Sheet.Cell cell : cells.getOrDefault(0, List.of())) {
      Place place = Objects.requireNonNull(places.get(cell.row().line()));
      String written = file.text().substring(place.start, place.end);
      // A translation must not become a formula where its source was none.
      boolean guarded =
          FORMULA.matcher(cell.text()).lookingAt()
              && !FORMULA.matcher(Objects.requireNonNull(sheets.get(0)).sourceOf(cell)).lookingAt();
      List<String> spelled = spelledCells(written);
      boolean quoted = spelled.stream().allMatch(old -> old.isEmpty() || old.startsWith("\""));
      String text = spell((guarded ? "'" : "") + cell.text(), quoted);
      splices.replace(
          place.start,
          place.end,
          String.join(String.valueOf(separator), Sheet.with(spelled, cell.column(), text)));
    }
    return file.encode(splices.apply());
  }

  /** A row that has parsed, cut into its cells as they are written. */
  private List<String> spelledCells(String row) {
    var cells = new ArrayList<String>();
    int start = 0;
    boolean quoted = false;
    boolean inside = false;
    for (int at = 0; at < row.length(); at++) {
      if (row.charAt(at) == '"') {
        quoted |= row.substring(start, at).isBlank();
        inside ^= quoted;
      }
      if (row.charAt(at) == separator && !inside) {
        cells.add(row.substring(start, at));
        start = at + 1;
        quoted = false;
      }
    }
    cells.add(row.substring(start));
    return cells;
  }

  private String spell(String text, boolean quoted) {
    boolean needed = text.chars().anyMatch(c -> c == separator || "\"\r\n".indexOf(c) >= 0);
    return quoted || needed ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
