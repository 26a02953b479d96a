package org.taiyaku.formats.apps;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.xml.Xml;
import org.taiyaku.core.language.Language;

/**
 * The translation sources of Qt Linguist. TypeScript has the same extension, so the start decides.
 */
public final class QtFormat implements Format {
  @Override
  public String name() {
    return "Qt .ts";
  }

  @Override
  public List<String> extensions() {
    return List.of();
  }

  @Override
  public Layout layout() {
    return Layout.BILINGUAL;
  }

  @Override
  public boolean recognises(String head) {
    return Xml.rootName(head).equals("TS");
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    return Records.of(new QtFile(file.bytes(), file).segments());
  }

  @Override
  public boolean canFill() {
    return true;
  }

  /** A file in another language than the one asked for gives only its sources. */
  @Override
  public Template template(InputFile input, InputFile output) throws IOException {
    var file = new QtFile(input.bytes(), input);
    Language wanted = Language.of(input.options().to());
    boolean inPlace = output.isRegular() && Files.isSameFile(input.path(), output.path());
    if (wanted.isKnown() && !file.language().isKnown()) {
      return new QtFile(file.turnedTo(wanted, false), input);
    } else if (file.language().conflictsWith(wanted) && !inPlace) {
      return new QtFile(file.turnedTo(wanted, true), input);
    }
    return file;
  }
}
