package org.taiyaku.adapting;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.taiyaku.core.Hypothesis;

/**
 * The candidates for one sentence, from the network and from a statistical decoder. Each scores
 *
 * <pre>
 * log p(y | x) + 2 words(y) − trust × similarity × disagreement(y, draft)
 * </pre>
 *
 * So the closer the memory comes to the sentence, the more it costs to depart from what it
 * suggests.
 *
 * @param candidates each with the network's log-probability
 * @param draft the statistical decoder's best translation
 * @param similarity the score of the closest example, from 0 to 1
 */
record Contest(List<Hypothesis> candidates, List<String> draft, double similarity) {
  // About what a word costs, so that none is dropped to save it. Chosen on GCC's development set.
  private static final double WORD_REWARD = 2;

  /** The distinct candidates with their scores, the best first. */
  List<Hypothesis> ranked(double trust) {
    var seen = new HashSet<List<String>>();
    return candidates.stream()
        .map(
            each ->
                each.withScore(
                    each.logProbability()
                        + WORD_REWARD * each.words().size()
                        - trust * similarity * disagreement(each.words())))
        .sorted(
            Comparator.comparing(Hypothesis::truncated).thenComparingDouble(each -> -each.score()))
        .filter(each -> seen.add(each.words()))
        .toList();
  }

  /** A quarter of the words and pairs of words that only one has: 1.5 for one word replaced. */
  private double disagreement(List<String> words) {
    var surplus = new HashMap<List<String>, Integer>();
    for (int n = 1; n <= 2; n++) {
      for (int i = 0; i + n <= words.size(); i++) {
        surplus.merge(words.subList(i, i + n), 1, Integer::sum);
      }
      for (int i = 0; i + n <= draft.size(); i++) {
        surplus.merge(draft.subList(i, i + n), -1, Integer::sum);
      }
    }
    return surplus.values().stream().mapToInt(Math::abs).sum() / 4.0;
  }
}
