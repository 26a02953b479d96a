package org.taiyaku.core.formats.lines;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LineInput;

/** Two files whose lines translate each other. */
record ParallelLines(LineInput sources, LineInput targets) implements Records {
  static Records open(InputFile source, InputFile target) throws IOException {
    // Files that can be read twice are counted first, so that no work is done on shifted pairs.
    if (source.isRegular() && target.isRegular()) {
      try (var trial = openBoth(source, target)) {
        trial.requireEqualLengths();
      }
    }
    return openBoth(source, target);
  }

  private static ParallelLines openBoth(InputFile source, InputFile target) throws IOException {
    var sources = new LineInput(source);
    try {
      return new ParallelLines(sources, new LineInput(target));
    } catch (IOException | InputException e) {
      sources.close();
      throw e;
    }
  }

  @Override
  public @Nullable Segment read() throws IOException {
    Segment source = sources.read();
    Segment target = targets.read();
    if (source == null || target == null) {
      requireEqualLengths();
      return null;
    } else if (source.hasProblem()) {
      return source;
    }
    return target.hasProblem()
        ? Segment.unreadable(target.file(), target.line(), source.source(), target.problem())
        : Segment.of(target.file(), target.line(), "", source.source(), target.source());
  }

  private void requireEqualLengths() throws IOException {
    long left = sources.count();
    long right = targets.count();
    // Blank lines left at the end of one file shift nothing.
    if (sources.lastFilled() > right || targets.lastFilled() > left) {
      throw new InputException(
          (sources.name() + " has " + left + (left == 1 ? " line" : " lines"))
              + (" but " + targets.name() + " has " + right)
              + "; the files must have the same number");
    }
  }

  @Override
  public boolean ready() throws IOException {
    return sources.ready() && targets.ready();
  }

  @Override
  public void close() throws IOException {
    try (sources) {
      targets.close();
    }
  }
}
