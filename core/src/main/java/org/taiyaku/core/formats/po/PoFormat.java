package org.taiyaku.core.formats.po;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;

/** The catalogues and templates of gettext. */
public final class PoFormat implements Format {
  private static final Pattern HEAD =
      Pattern.compile("[^#\\w]{0,99}(?:#[^\\n]*+\\s++)*+msg(?:id|ctxt) +\"");

  @Override
  public String name() {
    return "PO";
  }

  @Override
  public List<String> extensions() {
    return List.of("po", "pot");
  }

  @Override
  public Layout layout() {
    return Layout.BILINGUAL;
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    return Records.of(new PoFile(file.bytes(), file.name(), file.options()).segments());
  }

  @Override
  public boolean canFill() {
    return true;
  }

  @Override
  public Template template(InputFile input, InputFile output) throws IOException {
    return new PoFile(input.bytes(), input.name(), input.options()).forFilling();
  }
}
