package org.taiyaku.core.formats;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/** Two files whose lines translate each other. */
record ParallelLines(LineInput sources, LineInput targets) implements Records {
  static Records open(Path source, Path target, Charset charset, Workers workers)
      throws IOException {
    // Files that can be read twice are counted first, so that no work is done on shifted pairs.
    if (Files.isRegularFile(source) && Files.isRegularFile(target)) {
      try (var trial = openBoth(source, target, charset, workers)) {
        trial.requireEqualLengths();
      }
    }
    return openBoth(source, target, charset, workers);
  }

  private static ParallelLines openBoth(Path source, Path target, Charset charset, Workers workers)
      throws IOException {
    var sources = new LineInput(Formats.stream(source, workers), source.toString(), charset);
    try {
      return new ParallelLines(
          sources, new LineInput(Formats.stream(target, workers), target.toString(), charset));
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
