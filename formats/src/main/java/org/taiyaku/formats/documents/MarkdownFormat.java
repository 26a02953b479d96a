package org.taiyaku.formats.documents;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;

/** CommonMark, with tables and front matter. Code is left as it is. */
public final class MarkdownFormat extends DocumentFormat {
  @Override
  public String name() {
    return "Markdown";
  }

  @Override
  public List<String> extensions() {
    return List.of("md", "markdown");
  }

  @Override
  Parsed parse(InputFile file) throws IOException {
    TextFile text = TextFile.of(file.bytes(), file);
    return Parsed.of(text, MarkdownBlocks.of(text));
  }
}
