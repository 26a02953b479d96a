package org.taiyaku.cli.report;

import java.util.Locale;
import org.taiyaku.core.Finding;

/** What can be made to fail a build: a kind of finding, or a status. */
enum FailOn {
  /** A finding of any kind. */
  ANY,
  /** Any finding that leaves source content untranslated. */
  OMISSION,
  ADDITION,
  NEGATION,
  NUMBER,
  PLACEHOLDER,
  MARKUP,
  TERM,
  COPY,
  LANGUAGE,
  UNTRANSLATED,
  UNJUDGED;

  boolean applies(CheckedSegment checked) {
    return switch (this) {
      case ANY -> checked.isFlagged();
      case OMISSION -> checked.open().stream().anyMatch(Finding::isOmission);
      case UNTRANSLATED -> checked.isUntranslated();
      case UNJUDGED -> checked.isUnjudged();
      default -> checked.open().stream().anyMatch(finding -> finding.kind().name().equals(name()));
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
