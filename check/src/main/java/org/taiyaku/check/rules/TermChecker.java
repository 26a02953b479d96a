package org.taiyaku.check.rules;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.Span;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.glossary.Terminology;
import org.taiyaku.core.message.Message.ProsePair;

/** Finds required terms that a translation lacks, and forbidden ones that it has. */
record TermChecker(Glossary glossary) implements RuleChecker {
  // A term may be another word of the same spelling, and more often so inside a compound.
  private static final double SCORE = 0.9;
  private static final double IN_COMPOUND = 0.6;

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    if (glossary.isEmpty()) {
      return List.of();
    }
    Terminology terms = glossary.between(parsed.sourceLanguage(), parsed.targetLanguage());
    var findings = new ArrayList<Finding>();
    for (ProsePair pair : parsed.prose()) {
      List<Terminology.Match> matches = terms.find(pair.source().text());
      String translation = pair.target().text();
      for (Terminology.Match match : terms.unused(matches, translation)) {
        String reason =
            match.required().equals(List.of(match.term()))
                ? match.term() + " must stay as it is"
                : match.term() + " must be " + String.join(" or ", match.required());
        double score = match.inCompound() ? IN_COMPOUND : SCORE;
        findings.add(
            new Finding(Kind.TERM, score, pair.source().origin(match.span()), null, reason));
      }
      for (Span span : terms.forbiddenIn(matches, translation)) {
        String reason = span.in(translation) + " is forbidden";
        findings.add(new Finding(Kind.TERM, SCORE, null, pair.target().origin(span), reason));
      }
    }
    return findings;
  }
}
