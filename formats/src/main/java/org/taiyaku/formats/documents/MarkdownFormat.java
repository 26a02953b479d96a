package org.taiyaku.formats.documents;

import java.io.IOException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;

/** CommonMark, with tables and front matter. Code is left as it is. */
public final class MarkdownFormat extends DocumentFormat {
  public MarkdownFormat() {
    super("Markdown", "md", "markdown");
  }

  @Override
  Parsed parse(InputFile file) throws IOException {
    TextFile text = TextFile.of(file.bytes(), file);
    return Parsed.of(text, MarkdownBlocks.of(text));
  }
}
