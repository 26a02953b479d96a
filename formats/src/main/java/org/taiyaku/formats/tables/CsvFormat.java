package org.taiyaku.formats.tables;

import java.io.IOException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;

/** Rows parted by commas, semicolons or tabs. */
public final class CsvFormat extends TableFormat {
  public CsvFormat() {
    super("CSV", "csv");
  }

  @Override
  Workbook parse(InputFile file) throws IOException {
    return new CsvFile(TextFile.of(file.bytes(), file), file.options());
  }
}
