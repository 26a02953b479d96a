package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.Segment;
import org.taiyaku.core.text.Words;

/** Lines of {@code source ||| target}. */
record BarLines(Lookahead lines) implements Records {
  static final String BARS = "|||";
  private static final Pattern SPACED = Pattern.compile("(?:^|\\h)\\|\\|\\|(?=\\h|$)");
  private static final Pattern BARE = Pattern.compile("\\|\\|\\|");

  @Override
  public @Nullable Segment read() throws IOException {
    Segment line = lines.read();
    if (line == null || Words.isBlank(line.source())) {
      return line;
    }
    String[] sides = SPACED.split(line.source(), 3);
    sides = sides.length == 1 ? BARE.split(line.source(), 3) : sides;
    if (sides.length == 2) {
      return Segment.of(line.file(), line.line(), "", Words.strip(sides[0]), Words.strip(sides[1]));
    }
    String problem =
        sides.length == 1
            ? "no ||| between source and target"
            : "more than one |||, so the target's start is unclear; use two files or TSV";
    return Segment.unreadable(line.file(), line.line(), line.source(), problem);
  }

  @Override
  public boolean ready() throws IOException {
    return lines.ready();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
