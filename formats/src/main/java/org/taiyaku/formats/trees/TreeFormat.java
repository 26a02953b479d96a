package org.taiyaku.formats.trees;

import java.util.List;
import java.util.Map;
import org.taiyaku.core.formats.keyed.KeyedFormat;

/** A format whose texts lie in a tree. Plural forms are a map's keys, or i18next's key_one. */
abstract class TreeFormat extends KeyedFormat<TreeBundle> {
  TreeFormat(String name, String... extensions) {
    super(name, extensions);
  }

  @Override
  protected final List<String> pluralKeys() {
    return List.of("_*", ".*");
  }

  @Override
  protected final byte[] filled(TreeBundle source, TreeBundle target, Map<String, String> texts) {
    return target.filled(source, texts);
  }
}
