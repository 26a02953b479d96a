package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.NamedFormat;

/** Translation Memory eXchange, versions 1.1 to 1.4. */
public final class TmxFormat extends NamedFormat {

  public TmxFormat() {
    super("TMX", Layout.BILINGUAL, "tmx");
  }

  @Override
  public boolean recognises(String head) {
    return Xml.rootName(head).equals("tmx");
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    return Tmx.open(file);
  }

  @Override
  public boolean canWrite() {
    return true;
  }

  @Override
  public void write(List<Segment> segments, OutputStream out) throws IOException {
    new XmlExport(segments, out).tmx();
  }
}
