package org.taiyaku.core.glossary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.glossary.Concept.Status;
import org.taiyaku.core.glossary.Concept.Wording;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/** Reads a glossary from a table with tabs, commas or semicolons between its cells. */
final class TermTable {
  private static final int MAX_TITLE_ROWS = 10;
  private static final Pattern SOURCE =
      Pattern.compile("(?:source|src|original)(?:[ _-]?te(?:rm|xt))?|term");
  private static final Pattern TARGET =
      Pattern.compile("(?:target|tgt|translat(?:ion|ed))(?:[ _-]?te(?:rm|xt))?");
  private static final Pattern STATUS = Pattern.compile("status|type|rule|kind|usage|flags?");
  private static final Pattern YES = Pattern.compile("(?i)yes|y|true|x|1");

  private TermTable() {}

  static Concept.All read(String file, List<String> lines) {
    List<List<String>> rows = rows(file, lines);
    for (int r = 0; r < Math.min(MAX_TITLE_ROWS, rows.size()); r++) {
      List<String> names = rows.get(r).stream().map(Concept::name).toList();
      int[] columns = termColumns(names);
      if (columns.length > 1) {
        List<Language> languages =
            IntStream.of(columns).mapToObj(c -> Language.of(names.get(c))).toList();
        return concepts(rows.subList(r + 1, rows.size()), names, columns, languages);
      } else if (names.contains("status")
          && names.stream().anyMatch(name -> Language.of(name).isKnown())) {
        throw new InputException(Kind.INVALID, file, "the header must name two languages");
      } else if (filled(rows.get(r)) > 1
          && r + 1 < rows.size()
          && filled(rows.get(r + 1)) <= filled(rows.get(r))) {
        // Only a title, which is narrower than its table, can stand above the header.
        break;
      }
    }
    if (rows.stream().allMatch(row -> filled(row) == 1)) {
      List<Concept> names =
          rows.stream()
              .map(
                  row ->
                      new Concept(
                          List.of(new Wording(0, String.join("", row), Status.ALLOWED)), true))
              .toList();
      return new Concept.All(List.of(Language.UNKNOWN, Language.UNKNOWN), names);
    }
    int first = 0;
    while (isEmptyColumn(rows, first)) {
      first++;
    }
    var names = new ArrayList<>(Collections.nCopies(first + 2, ""));
    names.add("status");
    return concepts(
        rows, names, new int[] {first, first + 1}, List.of(Language.UNKNOWN, Language.UNKNOWN));
  }

  /** A margin, as opposed to the sources of terms that are forbidden everywhere. */
  private static boolean isEmptyColumn(List<List<String>> rows, int column) {
    return rows.stream().allMatch(row -> cell(row, column).isEmpty())
        && rows.stream().noneMatch(row -> Status.of(cell(row, column + 2)) == Status.FORBIDDEN);
  }

  private static long filled(List<String> row) {
    return row.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The columns of terms, if this row is a header. */
  private static int[] termColumns(List<String> names) {
    int[] sides =
        List.of(SOURCE, TARGET).stream()
            .flatMapToInt(
                side ->
                    IntStream.range(0, names.size())
                        .filter(c -> side.matcher(names.get(c)).matches())
                        .limit(1))
            .toArray();
    // "id" heads a column of keys far more often than one of Indonesian, and "pos" is no language.
    int[] languages =
        IntStream.range(0, names.size())
            .filter(c -> !(c == 0 && names.get(c).matches("id|no")))
            .filter(
                c ->
                    Language.of(names.get(c)).code().length() == 2
                        || names.get(c).matches("fil.*|...[-_].+"))
            .toArray();
    long distinct =
        IntStream.of(languages)
            .mapToObj(c -> Language.of(names.get(c)))
            .filter(Language::isKnown)
            .distinct()
            .count();
    return distinct > 1 ? languages : sides;
  }

  private static Concept.All concepts(
      List<List<String>> rows, List<String> names, int[] columns, List<Language> languages) {
    var concepts = new ArrayList<Concept>();
    for (List<String> row : rows) {
      Status status = status(row, names);
      var wordings = new ArrayList<Wording>();
      for (int n = 0; n < columns.length; n++) {
        if (!cell(row, columns[n]).isEmpty()) {
          wordings.add(new Wording(n, cell(row, columns[n]), status));
        }
      }
      concepts.add(new Concept(wordings, status == Status.UNTRANSLATED));
    }
    return new Concept.All(languages, concepts);
  }

  /** From a column of statuses, or from a column that is named for one and says yes. */
  private static Status status(List<String> row, List<String> names) {
    for (int c = 0; c < Math.min(row.size(), names.size()); c++) {
      Status status =
          STATUS.matcher(names.get(c)).matches()
              ? Status.of(row.get(c))
              : YES.matcher(row.get(c)).matches() ? Status.of(names.get(c)) : Status.ALLOWED;
      if (status != Status.ALLOWED) {
        return status;
      }
    }
    return Status.ALLOWED;
  }

  private static String cell(List<String> row, int column) {
    return column < row.size() ? row.get(column) : "";
  }

  /** The rows that are not empty, with their cells unquoted as RFC 4180 says. */
  private static List<List<String>> rows(String file, List<String> lines) {
    char separator = separator(lines);
    var rows = new ArrayList<List<String>>();
    var row = new ArrayList<String>();
    var cell = new StringBuilder();
    boolean quoted = false;
    int rowLine = 0;
    for (int n = 0; n < lines.size(); n++) {
      String line = lines.get(n);
      if (!quoted && (line.startsWith("# ") || line.matches("sep=."))) {
        continue;
      }
      rowLine = quoted ? rowLine : n + 1;
      for (int at = 0; at <= line.length(); at++) {
        char c = at < line.length() ? line.charAt(at) : '\n';
        if (c == '"' && quoted && line.startsWith("\"\"", at)) {
          cell.append(line.charAt(at++));
        } else if (c == '"' && (quoted || (cell.length() < 4 && Words.isBlank(cell.toString())))) {
          quoted = !quoted;
        } else if (!quoted && (c == separator || c == '\n')) {
          row.add(Words.strip(cell.toString()).replace('\n', ' '));
          cell.setLength(0);
        } else {
          cell.append(c);
        }
      }
      if (!quoted) {
        if (filled(row) > 0) {
          rows.add(List.copyOf(row));
        }
        row.clear();
      }
    }
    if (quoted) {
      throw new InputException(file, rowLine, "a quotation mark opens a cell, and none closes it");
    }
    return rows;
  }

  /**
   * The separator that is in most lines, outside their quotes. A tie goes to the rarer in terms.
   */
  private static char separator(List<String> lines) {
    List<String> sample =
        lines.stream().limit(200).map(line -> line.replaceAll("\"[^\"]*+\"", "")).toList();
    char best = '\t';
    long most = 0;
    for (char separator : new char[] {'\t', ';', ',', '|'}) {
      long count = sample.stream().filter(line -> line.indexOf(separator) >= 0).count();
      // A list of names may have the odd comma.
      if (count > most
          && (separator == '\t'
              || 2 * count > sample.stream().filter(l -> !l.isBlank()).count() - 2)) {
        best = separator;
        most = count;
      }
    }
    return best;
  }
}
