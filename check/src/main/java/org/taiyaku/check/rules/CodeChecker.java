package org.taiyaku.check.rules;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.message.Mismatch;

/** Finds variables, tags, access keys and line breaks that differ from the source's. */
final class CodeChecker implements RuleChecker {
  // Translators leave a key out on purpose where every letter is taken.
  private static final double LOST_KEY = 0.6;

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    Segment segment = parsed.segment();
    boolean plural = !segment.metadata().plural().equals(Segment.Plural.NONE);
    var findings = new ArrayList<Finding>();
    for (Mismatch mismatch : parsed.source().compare(parsed.target())) {
      boolean allowed =
          switch (mismatch.kind()) {
            case MISSING_COUNT -> segment.impliesCount();
            case EXTRA_COUNT -> plural;
            case ACCESS_KEY -> mismatch.source() == null;
            case QUOTING -> true;
            case VARIABLE, SYNTAX, TAG, LINE_BREAK -> false;
          };
      Kind kind =
          switch (mismatch.kind()) {
            case VARIABLE, MISSING_COUNT, EXTRA_COUNT, SYNTAX -> Kind.PLACEHOLDER;
            case TAG, ACCESS_KEY, LINE_BREAK, QUOTING -> Kind.MARKUP;
          };
      if (!allowed) {
        double score = mismatch.breaksMessage() ? 1 : LOST_KEY;
        findings.add(
            new Finding(kind, score, mismatch.source(), mismatch.target(), mismatch.reason()));
      }
    }
    return findings;
  }
}
