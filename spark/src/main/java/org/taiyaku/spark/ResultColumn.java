package org.taiyaku.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.Translation;
import org.taiyaku.cli.output.Json;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;

/** The column that a transformation adds to a table: its name, its type and its values. */
enum ResultColumn {
  LINKS("links", "array<struct<source: int, target: int, confidence: double>>"),
  CHECK(
      "check",
      """
      struct<status: string, passed: boolean, score: double, addition_score: double,
        findings: array<struct<kind: string, score: double, source: array<int>,
          target: array<int>, reason: string>>>"""),
  TRANSLATION("translation", "struct<text: string, confidence: double, warnings: array<string>>");

  private final String column;
  private final String type;

  ResultColumn(String column, String type) {
    this.column = column;
    this.type = type;
  }

  StructType addedTo(StructType table) {
    if (Arrays.stream(table.fieldNames()).anyMatch(column::equalsIgnoreCase)) {
      throw new IllegalArgumentException("the table has a column '" + column + "' already");
    }
    return table.add(column, DataType.fromDDL(type));
  }

  /** Each row with one more value. */
  static List<Row> append(List<Row> rows, List<?> values) {
    var longer = new ArrayList<Row>();
    for (Row row : rows) {
      var cells = new Object[row.size() + 1];
      Arrays.setAll(cells, k -> k < row.size() ? row.get(k) : values.get(longer.size()));
      longer.add(RowFactory.create(cells));
    }
    return longer;
  }

  static Row[] of(AlignedPair aligned) {
    return aligned.alignment().links().stream()
        .map(link -> RowFactory.create(link.source(), link.target(), link.confidence()))
        .toArray(Row[]::new);
  }

  static Row of(Check check) {
    return RowFactory.create(
        Json.name(check.status()),
        check.passed(),
        check.score(),
        check.additionScore(),
        check.findings().stream().map(ResultColumn::of).toArray(Row[]::new));
  }

  private static Row of(Finding found) {
    return RowFactory.create(
        found.kind().toString(),
        found.score(),
        of(found.source()),
        of(found.target()),
        found.reason());
  }

  private static int @Nullable [] of(@Nullable Span span) {
    return span == null ? null : new int[] {span.start(), span.end()};
  }

  static Row of(Translation translation) {
    return RowFactory.create(
        translation.text(),
        translation.confidence(),
        translation.warnings().toArray(String[]::new));
  }
}
