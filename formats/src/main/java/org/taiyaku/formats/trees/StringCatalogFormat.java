package org.taiyaku.formats.trees;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;

/** Xcode's string catalogues, which hold every language in one JSON file. */
public final class StringCatalogFormat implements Format {
  @Override
  public String name() {
    return "Xcode .xcstrings";
  }

  @Override
  public List<String> extensions() {
    return List.of("xcstrings");
  }

  @Override
  public Layout layout() {
    return Layout.BILINGUAL;
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    return Records.of(new StringCatalog(file).segments());
  }

  @Override
  public List<String> targetLanguages(InputFile file) throws IOException {
    return new StringCatalog(file).targetLanguages();
  }

  @Override
  public boolean canFill() {
    return true;
  }

  @Override
  public Template template(InputFile input, InputFile output) throws IOException {
    return new StringCatalog(input);
  }
}
