package org.taiyaku.formats.tables;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.ControlCodes;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;
import org.taiyaku.formats.office.OfficeFile;
import org.taiyaku.formats.tables.Sheet.Row;

/** A workbook's sheets. A filled cell holds its own text, so no other part has to change. */
final class XlsxFile implements TableFormat.Workbook {
  private static final Pattern REFERENCE = Pattern.compile("([A-Z]{1,3})\\d+");
  // No table of languages is wider, and a stray cell far to the right would make every row huge.
  private static final int MAX_COLUMNS = 500;

  private record Part(String name, XmlSource xml, Map<Long, Element> rows) {}

  private final InputFile file;
  private final OfficeFile zip;
  private final List<String> strings = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final List<List<Row>> sheets = new ArrayList<>();

  XlsxFile(InputFile file) throws IOException {
    this.file = file;
    zip = new OfficeFile(file);
    Element workbook = zip.xml("xl/workbook.xml").root();
    var targets = new HashMap<String, String>();
    for (Element relation : zip.xml("xl/_rels/workbook.xml.rels").root().children()) {
      String target = relation.get("Target");
      String part = target.startsWith("/") ? target.substring(1) : "xl/" + target;
      if (relation.get("Type").endsWith("/sharedStrings")) {
        zip.xml(part).root().children("si").forEach(string -> strings.add(text(string)));
      } else if (relation.get("Type").endsWith("/worksheet")) {
        targets.put(relation.get("Id"), part);
      }
    }
    for (Element sheet : workbook.descendants().filter(e -> e.name().equals("sheet")).toList()) {
      String part = targets.remove(sheet.prefixed("id"));
      if (part != null && !sheet.get("state").toLowerCase(Locale.ROOT).endsWith("hidden")) {
        read(new Part(part, zip.xml(part), new HashMap<>()));
      }
    }
  }

  private void read(Part part) {
    var rows = new ArrayList<Row>();
    long number = 0;
    for (Element data : part.xml.root().children("sheetData")) {
      for (Element row : data.children("row")) {
        number = row.get("r").matches("\\d{1,9}") ? Long.parseLong(row.get("r")) : number + 1;
        var texts = new ArrayList<String>();
        for (var cell : cells(row).headMap(MAX_COLUMNS).entrySet()) {
          String value = value(cell.getValue(), number);
          if (!value.isEmpty()) {
            texts.addAll(Collections.nCopies(cell.getKey() - texts.size(), ""));
            texts.add(value);
          }
        }
        rows.add(new Row(number, texts));
        part.rows.put(number, row);
      }
    }
    parts.add(part);
    sheets.add(rows);
  }

  /** By column, from 0. A cell with no reference follows the one before it. */
  private static NavigableMap<Integer, Element> cells(Element row) {
    var cells = new TreeMap<Integer, Element>();
    int column = -1;
    for (Element cell : row.children("c")) {
      Matcher reference = REFERENCE.matcher(cell.get("r"));
      column =
          reference.matches()
              ? reference.group(1).chars().reduce(0, (n, c) -> 26 * n + c - 'A' + 1) - 1
              : column + 1;
      cells.put(column, cell);
    }
    return cells;
  }

  private String value(Element cell, long row) {
    Element inline = cell.child("is");
    Element stored = cell.child("v");
    String value = stored == null ? "" : stored.text();
    if (inline != null) {
      return text(inline);
    } else if (cell.get("t").equals("b")) {
      return value.equals("1") ? "TRUE" : "FALSE";
    } else if (!cell.get("t").equals("s") || value.isEmpty()) {
      return value;
    } else if (!value.matches("\\d{1,9}") || Integer.parseInt(value) >= strings.size()) {
      throw new InputException(
          file.name(), row, "a cell refers to a string that the workbook lacks");
    }
    return strings.get(Integer.parseInt(value));
  }

  /** Runs are joined, and the phonetic guides of Japanese left out. */
  private static String text(Element string) {
    String text =
        Stream.concat(Stream.of(string), string.children("r").stream())
            .flatMap(run -> run.children("t").stream())
            .map(Element::text)
            .collect(joining());
    return ControlCodes.unescape(text).replace("\r\n", "\n");
  }

  @Override
  public List<List<Row>> sheets() {
    return sheets;
  }

  @Override
  public byte[] with(Map<Integer, List<Sheet.Cell>> cells, Map<Integer, Sheet> chosen)
      throws IOException {
    var changed = new HashMap<String, byte[]>();
    cells.forEach(
        (index, written) -> {
          Part part = parts.get(index);
          var splices = new Splices(part.xml.text());
          written.forEach(cell -> write(part, cell, splices));
          Element size = part.xml.root().child("dimension");
          if (size != null
              && written.stream().anyMatch(cell -> isBeyond(size.get("ref"), cell.column()))) {
            // The element is optional, and some readers would stop at the old size.
            splices.replace(part.xml.span(size).start(), part.xml.span(size).end(), "");
          }
          changed.put(part.name, splices.apply().getBytes(part.xml.charset()));
        });
    return zip.with(changed);
  }

  private static boolean isBeyond(String range, int column) {
    String last = range.replaceAll(".*:|\\d", "");
    String name = columnName(column);
    return name.length() == last.length()
        ? name.compareTo(last) > 0
        : name.length() > last.length();
  }

  private static String columnName(int column) {
    return (column < 26 ? "" : columnName(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  private void write(Part part, Sheet.Cell cell, Splices splices) {
    XmlSource xml = part.xml;
    Element row = Objects.requireNonNull(part.rows.get(cell.row().line()));
    NavigableMap<Integer, Element> present = cells(row);
    Element old = present.get(cell.column());
    String reference = columnName(cell.column()) + cell.row().line();
    if (old != null && old.child("f") != null) {
      throw file.unsupported(
          "the empty cell " + reference + " holds a formula, which filling would replace");
    }
    String style =
        old == null || !old.get("s").matches("\\d+") ? "" : " s=\"" + old.get("s") + "\"";
    String markup =
        "<%1$sc r=\"%2$s\"%3$s t=\"inlineStr\"><%1$sis><%1$st xml:space=\"preserve\">%4$s</%1$st></%1$sis></%1$sc>"
            .formatted(
                xml.prefix(row),
                reference,
                style,
                XmlText.content(ControlCodes.escape(cell.text()), xml.charset()));
    var before = present.lowerEntry(cell.column());
    int start =
        old != null
            ? xml.span(old).start()
            : before != null ? xml.span(before.getValue()).end() : xml.span(row).inside();
    splices.replace(start, old != null ? xml.span(old).end() : start, markup);
  }
}
