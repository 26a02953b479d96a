package org.taiyaku.formats.trees;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Pattern;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.language.Language;

/** JSON of keys and texts: flat, nested or i18next's. */
public final class JsonFormat extends TreeFormat {
  private static final Pattern HEAD = Pattern.compile("[^{\\w]{0,9}\\{\\s*\"[^\"\\n]*\"\\s*:");

  public JsonFormat() {
    super("JSON", "json");
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  protected TreeBundle parse(byte[] bytes, InputFile file) throws IOException {
    TextFile text = TextFile.of(bytes, file);
    return new TreeBundle(text, JsonReading.parse(text), "");
  }

  @Override
  protected byte[] empty(TreeBundle source, Language language) {
    String wrapper = source.wrapperFor(language);
    String text = wrapper.isEmpty() ? "{}\n" : "{\n  " + TreeEditor.quoted(wrapper) + ": {}\n}\n";
    return text.replace("\n", source.newline()).getBytes(UTF_8);
  }
}
