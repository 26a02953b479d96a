package org.taiyaku.formats.trees;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.NamedFormat;

/** Xcode's string catalogues, which hold every language in one JSON file. */
public final class StringCatalogFormat extends NamedFormat {
  public StringCatalogFormat() {
    super("Xcode .xcstrings", Layout.BILINGUAL, "xcstrings");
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
