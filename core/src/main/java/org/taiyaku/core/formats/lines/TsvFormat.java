package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.taiyaku.core.Segment;

/** Plain text whose name says that tabs part it. */
public final class TsvFormat extends PlainFormat {
  public TsvFormat() {
    super("TSV", "tsv");
  }

  @Override
  public boolean recognises(String head) {
    return false;
  }

  @Override
  boolean usesBars(long tabs, long bars) {
    return bars > 0 && tabs == 0;
  }

  @Override
  public boolean canWrite() {
    return true;
  }

  @Override
  public void write(List<Segment> segments, OutputStream out) throws IOException {
    TsvExport.write(segments, out);
  }
}
