package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;

/** XLIFF 1.x and 2.x, with the dialects of Trados, memoQ and Phrase. */
public final class XliffFormat implements Format {

  @Override
  public String name() {
    return "XLIFF";
  }

  @Override
  public List<String> extensions() {
    return List.of("xlf", "xliff", "sdlxliff", "mqxliff", "mxliff");
  }

  @Override
  public Layout layout() {
    return Layout.BILINGUAL;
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
