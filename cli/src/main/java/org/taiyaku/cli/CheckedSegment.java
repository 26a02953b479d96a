package org.taiyaku.cli;

import com.google.gson.JsonObject;
import java.util.Optional;
import org.taiyaku.Check;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;

/**
 * A segment with its check.
 *
 * @param accepted whether it was flagged and a reviewer has accepted it as it is
 */
record CheckedSegment(Segment segment, Check check, boolean accepted) {
  Optional<String> whyUnchecked() {
    if (segment.hasProblem()) {
      return Optional.of(segment.problem());
    }
    return check.status() == Check.Status.TOO_LONG
        ? Optional.of("a side has more than " + Sentence.MAX_WORDS + " words")
        : Optional.empty();
  }

  boolean isNewOmission() {
    return check.status() == Check.Status.OMISSION && !accepted;
  }

  boolean isUntranslated() {
    return check.status() == Check.Status.UNTRANSLATED && !segment.hasProblem();
  }

  /** Whether it has a score that ranks it among the others. */
  boolean isRanked() {
    return isNewOmission() || (check.status() == Check.Status.OK && !check.words().isEmpty());
  }

  /** The file, line and unit id, and a mark if the file says that it needs review. */
  String place() {
    return segment.location()
        + (segment.id().isEmpty() ? "" : " (" + segment.id() + ")")
        + (segment.state() == Segment.State.NEEDS_REVIEW ? " [marked for review]" : "");
  }

  JsonObject toJson() {
    JsonObject json = Json.check(segment, check);
    if (accepted) {
      json.addProperty("accepted", true);
    }
    return json;
  }
}
