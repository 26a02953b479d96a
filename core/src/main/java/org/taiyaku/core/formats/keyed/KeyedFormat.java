package org.taiyaku.core.formats.keyed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;

/** A format that has a file for each language. This is the one place where two are joined. */
public abstract class KeyedFormat implements Format {
  /** A file's texts by key, in order, each as the source of a segment. */
  protected abstract Map<String, Segment> entries(InputFile file) throws IOException;

  @Override
  public final Layout layout() {
    return Layout.KEYED;
  }

  @Override
  public final Records texts(InputFile file) throws IOException {
    return Records.of(List.copyOf(entries(file).values()));
  }

  @Override
  public final Records pairs(InputFile source, InputFile target) throws IOException {
    Map<String, Segment> sources = entries(source);
    Map<String, Segment> targets = entries(target);
    var segments = new ArrayList<Segment>();
    sources.forEach(
        (key, entry) -> {
          Segment other = targets.get(key);
          segments.add(other == null ? entry : other.withTexts(entry.source(), other.source()));
        });
    return Records.of(segments);
  }
}
