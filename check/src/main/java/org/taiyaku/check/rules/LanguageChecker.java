package org.taiyaku.check.rules;

import java.util.List;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.language.LanguageEvidence;

/**
 * Finds a translation in another language than it should be. Words that the source has too say
 * nothing: they are names and code, or else a copy, which has its own checker.
 */
final class LanguageChecker implements RuleChecker {
  private static final double SCORE = 0.9;

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    Language expected = parsed.targetLanguage();
    if (!expected.isKnown()) {
      return List.of();
    }
    String source = parsed.source().prose().text();
    String target = ParsedSegment.withoutCode(parsed.target().prose());
    var whole = new Span(0, parsed.segment().target().length());
    return LanguageEvidence.of(target, source).otherThan(expected).stream()
        .map(
            found ->
                found.isKnown()
                    ? "in " + found.name() + ", not " + expected.name()
                    : "not in " + expected.name())
        .map(
            reason ->
                new Finding(
                    Finding.Kind.LANGUAGE, SCORE, null, whole, "the translation is " + reason))
        .toList();
  }
}
