package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.smt.search.hiero.SynchronousRule.Gap;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;
import org.taiyaku.smt.search.hiero.SynchronousRule.Symbol;
import org.taiyaku.smt.search.phrase.Phrase;

/**
 * A derivation: a rule, and a derivation for each of its gaps in the source's order.
 *
 * @param score what the chart added up for it
 */
record RuleTree(SynchronousRule rule, List<RuleTree> fillers, double score) {
  RuleTree filler(Gap gap) {
    return fillers.get(gap == Gap.X1 ? 0 : 1);
  }

  /** The rules' runs of words, in the target's order. */
  List<Phrase> leaves() {
    var leaves = new ArrayList<Phrase>();
    addLeaves(leaves);
    return leaves;
  }

  private void addLeaves(List<Phrase> leaves) {
    for (Symbol symbol : rule.target()) {
      if (symbol instanceof Run run) {
        leaves.add(run.phrase());
      } else {
        filler((Gap) symbol).addLeaves(leaves);
      }
    }
  }
}
