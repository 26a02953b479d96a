package org.taiyaku.check;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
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

  private final Set<List<String>> ofOmissions = new HashSet<>();

  /** Starts with none. */
  public AcceptedFindings() {}

  /** Accepts a segment's findings of one kind. */
  public void add(String source, String translation, Finding.Kind kind) {
    kinds
        .computeIfAbsent(key(source, translation), absent -> EnumSet.noneOf(Finding.Kind.class))
        .add(kind);
  }

  /** Accepts whatever a segment leaves untranslated, and none of its other findings. */
  public void addOmissions(String source, String translation) {
    ofOmissions.add(key(source, translation));
  }

  /** Whether a finding in a segment is accepted. */
  public boolean contains(String source, String translation, Finding finding) {
    List<String> key = key(source, translation);
    return kinds.getOrDefault(key, Set.of()).contains(finding.kind())
        || (finding.isOmission() && ofOmissions.contains(key));
  }

  private static List<String> key(String source, String translation) {
    return Stream.of(source, translation)
        .map(text -> String.join(" ", Sentence.ofTokens(text).words()))
        .toList();
  }
}
