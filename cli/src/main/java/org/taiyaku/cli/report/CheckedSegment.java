package org.taiyaku.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Check;
import org.taiyaku.check.AcceptedFindings;
import org.taiyaku.cli.output.Json;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;

/**
 * A segment with its check.
 *
 * @param open the findings that nobody has accepted, the surest first. An untranslated segment has
 *     none, because it is listed apart.
 */
public record CheckedSegment(Segment segment, Check check, List<Finding> open) {
  public static CheckedSegment of(Segment segment, Check check, AcceptedFindings accepted) {
    return new CheckedSegment(
        segment,
        check,
        check.findings().stream()
            .filter(finding -> check.status() != Check.Status.UNTRANSLATED)
            .filter(finding -> !accepted.contains(check.source(), check.translation(), finding))
            .toList());
  }

  public Optional<String> whyUnchecked() {
    if (segment.hasProblem()) {
      return Optional.of(segment.problem());
    }
    return check.status() == Check.Status.TOO_LONG
        ? Optional.of("a side has more than " + Sentence.MAX_WORDS + " words")
        : Optional.empty();
  }

  /** The same without each word's score, which takes most of its memory. */
  CheckedSegment withoutWords() {
    var bare =
        new Check(
            check.source(),
            check.translation(),
            check.status(),
            check.score(),
            check.additionScore(),
            List.of(),
            check.findings(),
            check.seenInTraining());
    return new CheckedSegment(segment, bare, open);
  }

  /** Whether it was judged, and has no finding but accepted ones. */
  public boolean isSound() {
    return !segment.hasProblem() && (check.passed() || isAccepted());
  }

  boolean isFlagged() {
    return !open.isEmpty();
  }

  /** Whether it has findings, and all are accepted. */
  boolean isAccepted() {
    return open.isEmpty()
        && (check.status() == Check.Status.OMISSION || check.status() == Check.Status.FAULTY);
  }

  boolean isUntranslated() {
    return check.status() == Check.Status.UNTRANSLATED && !segment.hasProblem();
  }

  boolean isUnjudged() {
    return check.status() == Check.Status.UNJUDGED;
  }

  /** Whether it has a {@link #score} that ranks it among the others. */
  boolean isRanked() {
    return isFlagged() || ((check.passed() || isUnjudged()) && !check.words().isEmpty());
  }

  /** That of its surest open finding, or else the omission score. */
  double score() {
    return isFlagged() ? open.get(0).score() : check.score();
  }

  /** The file, line and unit id, and a mark if the file says that it needs review. */
  String place() {
    return segment.location()
        + (segment.id().isEmpty() ? "" : " (" + segment.id() + ")")
        + (segment.state() == Segment.State.NEEDS_REVIEW ? " [marked for review]" : "");
  }

  /** The source's words that a finding is about, if any. */
  String inSource(Finding finding) {
    return part(check.source(), finding.source());
  }

  /** The same in the translation. */
  String inTranslation(Finding finding) {
    return part(check.translation(), finding.target());
  }

  private static String part(String text, @Nullable Span span) {
    return span == null ? "" : text.substring(span.start(), span.end());
  }

  /** A finding in words, for a tool that cannot mark them in the text. */
  String describe(Finding finding) {
    String words = finding.source() == null ? inTranslation(finding) : inSource(finding);
    return (words.isEmpty() ? "" : "“" + words + "”: ")
        + finding.reason()
        + (segment.id().isEmpty() ? "" : " (" + segment.id() + ")")
        + ("\nSource: " + check.source())
        + ("\nTranslation: " + check.translation());
  }

  JsonArray findingsJson() {
    JsonArray findings = Json.findings(check.findings());
    for (int n = 0; n < findings.size() && check.status() != Check.Status.UNTRANSLATED; n++) {
      if (!open.contains(check.findings().get(n))) {
        findings.get(n).getAsJsonObject().addProperty("accepted", true);
      }
    }
    return findings;
  }

  public JsonObject toJson() {
    JsonObject json = Json.check(segment, check);
    json.add("findings", findingsJson());
    if (isAccepted()) {
      json.addProperty("accepted", true);
    }
    return json;
  }
}
