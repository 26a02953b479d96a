package org.taiyaku.smt.score;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;

/**
 * p(e | f and its neighbours) for each word of one input: what it was linked to wherever the memory
 * has it in the same surroundings. Longer matches weigh more. This is also how words and
 * translations that were added after training reach the score.
 */
final class LinkEvidence {
  private final Models.Trained trained;
  // A path is a source position and then a target word, so position j is node j + 1.
  private final NgramTrie links = new NgramTrie(256);
  private final List<List<Integer>> targets = new ArrayList<>();
  private final BitSet untrained = new BitSet();
  private final double[] totals;
  private double[] weights = new double[256];

  LinkEvidence(Models.Trained trained, int length) {
    this.trained = trained;
    totals = new double[length];
    for (int j = 0; j < length; j++) {
      links.add(ROOT, j);
      targets.add(new ArrayList<>());
    }
  }

  /** Notes that the example's word {@code k}, which equals input word j, is linked to {@code i}. */
  void add(int j, Example example, int k, int i, double weight) {
    int word = i == Example.UNLINKED ? Keys.NULL : example.target[i];
    int next = links.size();
    int node = links.add(j + 1, word);
    if (node == next) {
      targets.get(j).add(word);
    }
    if (node >= weights.length) {
      weights = Arrays.copyOf(weights, 2 * node);
    }
    weights[node] += weight;
    totals[j] += weight;
    if (example.isCorrection
        || trained.isNewTarget(word)
        || trained.isNewSource(example.source[k])) {
      untrained.set(node);
    }
  }

  /** The words, NULL among them, to which an input word was seen linked. */
  List<Integer> targets(int j) {
    return targets.get(j);
  }

  double probability(int j, int word) {
    int node = links.find(j + 1, word);
    return node == ABSENT ? 0 : weights[node] / totals[j];
  }

  /** Whether the link comes from a pair that has something to teach the trained lexicon. */
  boolean isUntrained(int j, int word) {
    int node = untrained.isEmpty() ? ABSENT : links.find(j + 1, word);
    return node != ABSENT && untrained.get(node);
  }
}
