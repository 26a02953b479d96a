package org.taiyaku.formats.apps;

import java.io.IOException;
import java.nio.file.Files;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.xml.Xml;
import org.taiyaku.core.language.Language;

/**
 * The translation sources of Qt Linguist. TypeScript has the same extension, so the start decides.
 */
public final class QtFormat extends NamedFormat {
  public QtFormat() {
    super("Qt .ts", Layout.BILINGUAL);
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
