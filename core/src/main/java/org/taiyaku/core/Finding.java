package org.taiyaku.core;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a translation. What was lost has only a source span, what was added
 * has only a target span, and what was changed has both.
 *
 * @param score how sure the checker is: 1 for a rule that cannot be mistaken
 * @param source where it is in the source, or null
 * @param target where it is in the translation, or null
 * @param reason a few words for a reviewer, such as "30 became 60"
 */
public record Finding(
    Kind kind, double score, @Nullable Span source, @Nullable Span target, String reason) {
  /** The kinds of fault. */
  public enum Kind {
    /** Source content has no counterpart. */
    OMISSION,
    /** The translation says what the source does not, or repeats itself. */
    ADDITION,
    /** A negation was lost or added. */
    NEGATION,
    /** A number or an address was lost, added or changed. */
    NUMBER,
    /** A variable was lost, added or changed. */
    PLACEHOLDER,
    /** Tags, line breaks or access keys differ. */
    MARKUP,
    /** The glossary was not followed. */
    TERM,
    /** The translation is a copy of the source. */
    COPY,
    /** The translation is in the wrong language. */
    LANGUAGE;

    /** The name in reports, such as {@code omission}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether some of the source is left untranslated, as by a copy or a lost negation. */
  public boolean isOmission() {
    return switch (kind) {
      case OMISSION, COPY, LANGUAGE -> true;
      case NEGATION, PLACEHOLDER -> source != null && target == null;
      case ADDITION, NUMBER, MARKUP, TERM -> false;
    };
  }
}
