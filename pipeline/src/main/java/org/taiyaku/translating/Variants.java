package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.Hypothesis;

/** Makes a text's n-best list out of its sentences' lists. */
final class Variants {
  private Variants() {}

  /**
   * The best of each sentence, then up to {@code count − 1} that differ from it in one sentence.
   */
  static List<List<Hypothesis>> of(List<List<Hypothesis>> lists, int count) {
    record Change(int sentence, int rank, double loss) {}
    List<Hypothesis> best = lists.stream().map(list -> list.get(0)).toList();
    var changes = new ArrayList<Change>();
    for (int s = 0; s < lists.size(); s++) {
      double loss = 0;
      for (int rank = 1; rank < lists.get(s).size(); rank++) {
        // Never less than the rank before, so that each engine's own order is kept.
        loss = Math.max(loss, best.get(s).score() - lists.get(s).get(rank).score());
        changes.add(new Change(s, rank, loss));
      }
    }
    changes.sort(Comparator.comparingDouble(Change::loss));
    var variants = new ArrayList<>(List.of(best));
    for (Change change : changes.subList(0, Math.min(changes.size(), count - 1))) {
      var changed = new ArrayList<>(best);
      changed.set(change.sentence, lists.get(change.sentence).get(change.rank));
      variants.add(changed);
    }
    return variants;
  }
}
