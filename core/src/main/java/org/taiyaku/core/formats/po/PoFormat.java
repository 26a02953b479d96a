package org.taiyaku.core.formats.po;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.base.Splices;

/** The catalogues and templates of gettext. */
public final class PoFormat extends NamedFormat {
  private static final Pattern CHARSET = Pattern.compile("charset=(?!CHARSET)([\\w.:-]+)");
  private static final Pattern HEAD =
      Pattern.compile("[^#\\w]{0,99}(?:#[^\\n]*+\\s++)*+msg(?:id|ctxt) +\"");

  public PoFormat() {
    super("PO", Layout.BILINGUAL, "po", "pot");
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    return Records.of(new PoFile(file.bytes(), file.name(), file.options(), false).segments());
  }

  /**
   * The segments of a compiled catalogue, numbered by entry.
   *
   * @param strings originals and translations by turns, with EOT after a context and NUL between
   *     forms
   */
  public static List<Segment> compiled(List<byte[]> strings, InputFile file) {
    boolean headed = !strings.isEmpty() && strings.get(0).length == 0;
    String fields = headed ? new String(strings.get(1), ISO_8859_1) : "";
    Matcher declared = CHARSET.matcher(fields);
    boolean declares = declared.find();
    Charset charset =
        declares ? PoHeader.charset(declared.group(1), file.name()) : file.options().charset();
    var header = new PoHeader(fields, file.name(), file.options());
    var segments = new ArrayList<Segment>();
    for (int n = headed ? 2 : 0; n < strings.size(); n += 2) {
      String original = Splices.decode(strings.get(n), charset, file.name(), declares);
      String translation = Splices.decode(strings.get(n + 1), charset, file.name(), declares);
      int contextEnd = original.indexOf(4);
      String[] ids = original.substring(contextEnd + 1).split("\0", -1);
      var unit =
          new PoHeader.Unit(
              n / 2 + (headed ? 0 : 1),
              original.substring(0, Math.max(0, contextEnd)),
              ids[0],
              ids.length > 1 ? ids[1] : null,
              List.of(translation.split("\0", -1)));
      for (int form = 0; form < unit.translations().size(); form++) {
        segments.add(header.segment(unit, form, "", false));
      }
    }
    return segments;
  }

  @Override
  public boolean canFill() {
    return true;
  }

  @Override
  public Template template(InputFile input, InputFile output) throws IOException {
    return new PoFile(input.bytes(), input.name(), input.options(), true).forFilling();
  }
}
