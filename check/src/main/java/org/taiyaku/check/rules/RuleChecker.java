package org.taiyaku.check.rules;

import java.util.List;
import org.taiyaku.core.Finding;

/** A checker that needs no model. All of them share one parse of a segment. */
interface RuleChecker {
  List<Finding> check(ParsedSegment segment);
}
