package org.taiyaku.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.taiyaku.core.Segment;

/**
 * Reads a table's rows as segments.
 *
 * @param source the place of the column of that name
 * @param target the same, or -1 where translations are not wanted
 */
record TableRows(int source, int target) implements CutRows.Kind<Row> {
  static TableRows ofPairs(Dataset<Row> table) {
    return new TableRows(table.schema().fieldIndex("source"), table.schema().fieldIndex("target"));
  }

  static TableRows ofSources(Dataset<Row> table) {
    return new TableRows(table.schema().fieldIndex("source"), -1);
  }

  @Override
  public Segment segment(Row row) {
    return segment(row, 1);
  }

  private Segment segment(Row row, long line) {
    return Segment.of("table", line, "", text(row, source), text(row, target));
  }

  private static String text(Row row, int column) {
    return column < 0 ? "" : Objects.toString(row.get(column), "");
  }

  List<Segment> segments(CutRows.Stretch<Row> stretch) {
    List<Row> rows = stretch.rows();
    return IntStream.range(0, rows.size())
        .mapToObj(n -> segment(rows.get(n), stretch.before() + n + 1))
        .toList();
  }

  @Override
  public byte[] pack(List<Row> rows) {
    return SerializationUtils.serialize(new ArrayList<>(rows));
  }

  @Override
  public List<Row> unpack(byte[] bytes) {
    return SerializationUtils.deserialize(bytes);
  }
}
