package org.taiyaku.cli.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;

/** The segments that an earlier version had. One that has only moved has not changed. */
public final class OldVersion {
  private final Map<List<String>, Set<Language>> languages = new HashMap<>();

  /** With no segments, everything has changed. */
  public OldVersion(List<Segment> segments) {
    for (Segment segment : segments) {
      languages.computeIfAbsent(key(segment), first -> new HashSet<>()).add(language(segment));
    }
  }

  /** Whether the segment is new, or either of its texts is. */
  public boolean lacks(Segment segment) {
    return languages.isEmpty()
        || languages.getOrDefault(key(segment), Set.of()).stream()
            .allMatch(language(segment)::conflictsWith);
  }

  private static List<String> key(Segment segment) {
    return List.of(segment.source(), segment.target(), segment.metadata().plural().category());
  }

  private static Language language(Segment segment) {
    return Language.of(segment.metadata().targetLanguage());
  }

  /**
   * Where a file or directory was in an older copy of the tree, or of some directory above it:
   * under the longest end of its path that the copy has.
   */
  public static Optional<Path> placeIn(Path oldTree, Path current) {
    Path path = current.toAbsolutePath().normalize();
    boolean directory = Files.isDirectory(path);
    return IntStream.range(0, path.getNameCount())
        .mapToObj(first -> oldTree.resolve(path.subpath(first, path.getNameCount())))
        .filter(old -> Files.exists(old) && !old.toAbsolutePath().normalize().equals(path))
        .findFirst()
        .or(() -> directory ? Optional.of(oldTree) : Optional.empty());
  }
}
