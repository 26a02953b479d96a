package org.taiyaku.formats.tables;

import java.io.IOException;
import org.taiyaku.core.InputFile;

/** Excel's workbooks. A row's number stands for its line. */
public final class XlsxFormat extends TableFormat {
  public XlsxFormat() {
    super("XLSX", "xlsx", "xlsm");
  }

  @Override
  Workbook parse(InputFile file) throws IOException {
    return new XlsxFile(file);
  }
}
