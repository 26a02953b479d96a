package org.taiyaku.formats.tables;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;

/** Rows parted by commas, semicolons or tabs. */
public final class CsvFormat extends TableFormat {
  @Override
  public String name() {
    return "CSV";
  }

  @Override
  public List<String> extensions() {
    return List.of("csv");
  }

  @Override
  Workbook parse(InputFile file) throws IOException {
    return new CsvFile(TextFile.of(file.bytes(), file), file.options());
  }
}
