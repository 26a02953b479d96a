package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.NamedFormat;

/** XLIFF 1.x and 2.x, with the dialects of Trados, memoQ and Phrase. */
public final class XliffFormat extends NamedFormat {

  public XliffFormat() {
    super("XLIFF", Layout.BILINGUAL, "xlf", "xliff", "sdlxliff", "mqxliff", "mxliff");
  }

  @Override
  public boolean recognises(String head) {
    return Xml.rootName(head).equals("xliff");
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    Xml.Element root = Xml.parse(file.bytes(), file.name()).root();
    return Records.of(new Xliff(root, file.name(), file.options()).segments());
  }

  @Override
  public boolean canFill() {
    return true;
  }

  @Override
  public Template template(InputFile input, InputFile output) throws IOException {
    return new XliffFiller(input);
  }

  @Override
  public boolean canWrite() {
    return true;
  }

  @Override
  public void write(List<Segment> segments, OutputStream out) throws IOException {
    new XmlExport(segments, out).xliff();
  }
}
