package org.taiyaku.formats.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.language.Language;

/** Web pages. Scripts, code and whatever has {@code translate="no"} are left as they are. */
public final class HtmlFormat extends DocumentFormat {
  private static final Pattern HEAD =
      Pattern.compile("(?i)[^<\\w]{0,99}<(?:!doctype html|html[\\s>])");
  private static final Pattern CHARSET =
      Pattern.compile("(?i)<meta\\s[^>]*?charset\\s*=\\s*[\"']?([a-z][\\w-]*)");
  private static final Pattern LANGUAGE =
      Pattern.compile("(?i)(<html\\s(?:[^<>]*?\\s)?lang\\s*=\\s*[\"']?)[\\w-]+");
  private static final int HEAD_BYTES = 1024;

  public HtmlFormat() {
    super("HTML", "html", "htm", "xhtml");
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  Parsed parse(InputFile file) throws IOException {
    byte[] bytes = file.bytes();
    String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1);
    Matcher declared = CHARSET.matcher(head);
    // A byte-order mark outranks the declaration, and browsers take Latin-1 for Windows's.
    String name =
        !head.startsWith("\u00ef") && declared.find()
            ? declared.group(1).replaceFirst("(?i)^iso-8859-1$", "windows-1252")
            : "";
    boolean usable =
        !name.isEmpty()
            && Charset.isSupported(name)
            && !name.toUpperCase(Locale.ROOT).startsWith("UTF");
    TextFile text =
        usable ? TextFile.of(bytes, file.name(), Charset.forName(name)) : TextFile.of(bytes, file);
    var edits = new TextEdits(text.text());
    new HtmlBlocks(text, text.lines(), edits).add(0, text.text().length());
    String language = Language.of(file.options().to()).tag();
    List<Block> attributes = HtmlAttributes.of(text.text(), text).blocks();
    return new Parsed(
        Stream.concat(edits.blocks().stream(), attributes.stream()).toList(),
        translations -> {
          String page = withAttributes(edits.with(translations), text, attributes, translations);
          return text.encode(
              language.isEmpty() ? page : LANGUAGE.matcher(page).replaceFirst("$1" + language));
        });
  }

  /** Tags move with the words around them, so their attributes are found again by their text. */
  private static String withAttributes(
      String page, TextFile file, List<Block> attributes, Map<Block, String> translations) {
    var bySource = new HashMap<String, String>();
    attributes.forEach(
        block -> bySource.computeIfAbsent(block.source(), text -> translations.get(block)));
    TextEdits edits = HtmlAttributes.of(page, file);
    var moved = new HashMap<Block, String>();
    edits
        .blocks()
        .forEach(block -> moved.computeIfAbsent(block, same -> bySource.get(block.source())));
    return edits.with(moved);
  }
}
