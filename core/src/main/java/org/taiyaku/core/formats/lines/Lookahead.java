package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LineInput;

/** Lines that can be looked at before they are read. */
final class Lookahead implements Records {
  /** How many lines settle a doubt about a file's layout. */
  static final int SAMPLE = 100;

  private final LineInput input;
  private final List<Segment> waiting = new ArrayList<>();

  Lookahead(LineInput input) {
    this.input = input;
  }

  /** The text of up to {@code count} coming lines. */
  List<String> peek(int count) throws IOException {
    for (Segment line; waiting.size() < count && (line = input.read()) != null; ) {
      waiting.add(line);
    }
    return waiting.stream().limit(count).map(Segment::source).toList();
  }

  @Override
  public @Nullable Segment read() throws IOException {
    return waiting.isEmpty() ? input.read() : waiting.remove(0);
  }

  @Override
  public boolean ready() throws IOException {
    return !waiting.isEmpty() || input.ready();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
