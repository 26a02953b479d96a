package org.taiyaku.core.formats.base;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;

/** Compares the translations of two files. */
public final class Translations {
  private Translations() {}

  /** The finished translations of a bilingual file that are not among the kept ones. */
  public static List<Segment> finishedOnlyIn(InputFile file, List<Segment> kept)
      throws IOException {
    return finishedOnlyIn(Corpus.of(file.path(), file.options()).readAll(), kept);
  }

  /** The same for segments. One that is kept only as a draft has lost its review. */
  public static List<Segment> finishedOnlyIn(List<Segment> old, List<Segment> kept) {
    Set<List<String>> safe = finished(kept).map(Translations::identity).collect(toSet());
    return finished(old).filter(segment -> !safe.contains(identity(segment))).toList();
  }

  private static Stream<Segment> finished(List<Segment> segments) {
    return segments.stream().filter(segment -> segment.state() == Segment.State.TRANSLATED);
  }

  private static List<String> identity(Segment segment) {
    return List.of(segment.id(), segment.source(), segment.target());
  }
}
