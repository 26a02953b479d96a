package org.taiyaku.core.formats.base;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.text.Words;

/**
 * What filling needs to know of a file's translations: which are missing, and which would be lost.
 */
public final class Targets {
  private Targets() {}

  /** The segments that have a source and no target. */
  public static List<Segment> missing(List<Segment> segments) {
    return segments.stream().filter(Targets::isMissing).toList();
  }

  /** Whether a segment has a source and no target. */
  public static boolean isMissing(Segment segment) {
    return segment.state() == Segment.State.UNTRANSLATED && !Words.isBlank(segment.source());
  }

  /**
   * Each of some distinct places with its draft, in order, but for those whose drafts are blank.
   */
  public static <T> Map<T, Filler.Draft> drafted(List<T> open, List<Filler.Draft> drafts) {
    var drafted = new LinkedHashMap<T, Filler.Draft>();
    for (int n = 0; n < open.size(); n++) {
      if (!drafts.get(n).isBlank()) {
        drafted.put(open.get(n), drafts.get(n));
      }
    }
    return drafted;
  }

  /** The finished translations of a bilingual file that are not among the kept ones. */
  public static List<Segment> finishedOnlyIn(InputFile file, List<Segment> kept)
      throws IOException {
    return finishedOnlyIn(Corpus.of(file.path(), file.options()).readAll(), kept);
  }

  /** The same for segments. One that is kept only as a draft has lost its review. */
  public static List<Segment> finishedOnlyIn(List<Segment> old, List<Segment> kept) {
    Set<List<String>> safe = finished(kept).map(Targets::identity).collect(toSet());
    return finished(old).filter(segment -> !safe.contains(identity(segment))).toList();
  }

  private static Stream<Segment> finished(List<Segment> segments) {
    return segments.stream().filter(segment -> segment.state() == Segment.State.TRANSLATED);
  }

  private static List<String> identity(Segment segment) {
    return List.of(segment.id(), segment.source(), segment.target());
  }
}
