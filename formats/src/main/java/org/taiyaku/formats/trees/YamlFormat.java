package org.taiyaku.formats.trees;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.language.Language;

/** YAML of keys and texts, as Rails and Symfony have it. */
public final class YamlFormat extends TreeFormat {
  public YamlFormat() {
    super("YAML", "yaml", "yml");
  }

  @Override
  protected TreeBundle parse(byte[] bytes, InputFile file) {
    TextFile text = TextFile.of(bytes, file);
    return new TreeBundle(text, YamlReading.parse(text), "");
  }

  @Override
  protected byte[] empty(TreeBundle source, Language language) {
    String wrapper = source.wrapperFor(language);
    return (wrapper.isEmpty() ? "" : TreeEditor.yamlKey(wrapper) + ":" + source.newline())
        .getBytes(UTF_8);
  }
}
