package org.taiyaku.formats.documents;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.core.InputFile;
import org.taiyaku.formats.office.OfficeFile;

/**
 * Word's documents: the body, then notes, headers and footers. A paragraph's number is its line.
 */
public final class DocxFormat extends DocumentFormat {
  private static final Pattern BODY = Pattern.compile("word/document\\d*\\.xml");
  private static final Pattern MARGINS =
      Pattern.compile("word/(?:footnotes|endnotes|header\\d*|footer\\d*)\\.xml");

  public DocxFormat() {
    super("DOCX", "docx");
  }

  @Override
  Parsed parse(InputFile file) throws IOException {
    var zip = new OfficeFile(file);
    String body =
        zip.parts().stream()
            .filter(BODY.asMatchPredicate())
            .findFirst()
            .orElse("word/document.xml");
    var parts = new LinkedHashMap<String, DocxBlocks>();
    int paragraphs = 0;
    for (String name :
        Stream.concat(
                Stream.of(body), zip.parts().stream().filter(MARGINS.asMatchPredicate()).sorted())
            .toList()) {
      var part = new DocxBlocks(zip.xml(name), paragraphs);
      paragraphs = part.paragraphs();
      parts.put(name, part);
    }
    return new Parsed(
        parts.values().stream().flatMap(part -> part.blocks().stream()).toList(),
        translations -> {
          var changed = new HashMap<String, byte[]>();
          parts.forEach((name, part) -> changed.put(name, part.with(translations)));
          return zip.with(changed);
        });
  }
}
