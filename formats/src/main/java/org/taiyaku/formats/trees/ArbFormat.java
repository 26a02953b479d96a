package org.taiyaku.formats.trees;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.language.Language;

/** Flutter's resource bundles: JSON whose texts are ICU messages. */
public final class ArbFormat extends TreeFormat {
  public ArbFormat() {
    super("ARB", "arb");
  }

  @Override
  protected TreeBundle parse(byte[] bytes, InputFile file) throws IOException {
    TextFile text = TextFile.of(bytes, file);
    return new TreeBundle(text, JsonReading.parse(text), "icu");
  }

  @Override
  protected byte[] empty(TreeBundle source, Language language) {
    String locale = TreeEditor.quoted(language.tag().replace('-', '_'));
    String text = language.isKnown() ? "{\n  \"@@locale\": " + locale + "\n}\n" : "{}\n";
    return text.replace("\n", source.newline()).getBytes(UTF_8);
  }
}
