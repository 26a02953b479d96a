package org.taiyaku.check;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Sentence;

/**
 * Findings that a reviewer has seen, and that should not fail a build. They are known by their kind
 * and their segment's words, so moving a segment keeps them accepted and editing it does not.
 */
public final class AcceptedFindings {
  private final Map<List<String>, Set<Finding.Kind>> kinds = new HashMap<>();

  /** Starts with none. */
  public AcceptedFindings() {}

  /** Accepts a segment's findings of one kind, and returns whether that is new. */
  public boolean add(String source, String translation, Finding.Kind kind) {
    return kinds
        .computeIfAbsent(key(source, translation), absent -> EnumSet.noneOf(Finding.Kind.class))
        .add(kind);
  }

  /** Whether a segment's findings of this kind are accepted. */
  public boolean contains(String source, String translation, Finding.Kind kind) {
    return kinds.getOrDefault(key(source, translation), Set.of()).contains(kind);
  }

  private static List<String> key(String source, String translation) {
    return Stream.of(source, translation)
        .map(text -> String.join(" ", Sentence.ofTokens(text).words()))
        .toList();
  }
}
