package org.taiyaku.core.formats.base;

import java.util.List;
import org.taiyaku.core.Format;

/** A format whose name, layout and extensions are given once, to its constructor. */
public abstract class NamedFormat implements Format {
  private final String name;
  private final Layout layout;
  private final List<String> extensions;

  /** A format with no extension of its own is known only by how its files start. */
  protected NamedFormat(String name, Layout layout, String... extensions) {
    this.name = name;
    this.layout = layout;
    this.extensions = List.of(extensions);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Layout layout() {
    return layout;
  }

  @Override
  public final List<String> extensions() {
    return extensions;
  }
}
