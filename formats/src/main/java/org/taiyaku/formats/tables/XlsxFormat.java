package org.taiyaku.formats.tables;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.InputFile;

/** Excel's workbooks. A row's number stands for its line. */
public final class XlsxFormat extends TableFormat {
  @Override
  public String name() {
    return "XLSX";
  }

  @Override
  public List<String> extensions() {
    return List.of("xlsx", "xlsm");
  }

  @Override
  Workbook parse(InputFile file) throws IOException {
    return new XlsxFile(file);
  }
}
