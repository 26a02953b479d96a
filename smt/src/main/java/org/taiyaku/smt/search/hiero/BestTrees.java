package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.search.phrase.Phrase;

/**
 * Reads derivations off the forest that the {@link Chart} leaves, best first and only as far as
 * they are asked for (Huang and Chiang 2005). A node passes over those that read like a better one
 * of its own, since they could only lead to repeats.
 */
final class BestTrees {
  /** An item with the derivations of these ranks in its gaps. */
  private record Choice(ChartItem item, int first, int second, RuleTree tree) {}

  /** The derivations of an item and its rivals. */
  private final class Node {
    final List<RuleTree> found = new ArrayList<>();
    final Set<List<Integer>> readings = new HashSet<>();
    final PriorityQueue<Choice> queue =
        new PriorityQueue<>(Comparator.comparingDouble(choice -> -choice.tree.score()));
    Choice latest;

    Node(ChartItem best) {
      latest = new Choice(best, 0, 0, bestTree(best));
      keepIfNew();
    }

    @Nullable RuleTree get(int rank) {
      while (found.size() <= rank && advance()) {
        keepIfNew();
      }
      return rank < found.size() ? found.get(rank) : null;
    }

    private boolean isSpent;

    private boolean advance() {
      workers.checkCancelled();
      if (!isSpent) {
        ChartItem item = latest.item;
        if (item.fillers.size() == 2) {
          offer(item, latest.first, latest.second + 1);
        }
        if (!item.fillers.isEmpty() && latest.second == 0) {
          offer(item, latest.first + 1, 0);
        }
        if (item.rival != null && latest.first == 0 && latest.second == 0) {
          offer(item.rival, 0, 0);
        }
        isSpent = queue.isEmpty();
        latest = isSpent ? latest : queue.remove();
      }
      return !isSpent;
    }

    private void offer(ChartItem item, int first, int second) {
      var fillers = new ArrayList<RuleTree>();
      double score = item.fragment.score;
      for (ChartItem filler : item.fillers) {
        RuleTree tree = BestTrees.this.get(filler, fillers.isEmpty() ? first : second);
        if (tree == null) {
          return;
        }
        fillers.add(tree);
        score += tree.score() - filler.fragment.score;
      }
      queue.add(new Choice(item, first, second, new RuleTree(item.rule, fillers, score)));
    }

    private void keepIfNew() {
      if (readings.add(reading(latest.tree))) {
        found.add(latest.tree);
      }
    }
  }

  private final Map<ChartItem, Node> nodes = new HashMap<>();
  private final Workers workers;

  BestTrees(Workers workers) {
    this.workers = workers;
  }

  /** An item's derivation of some rank, counted from 0; null if it has no more. */
  @Nullable RuleTree get(ChartItem item, int rank) {
    return rank == 0 ? bestTree(item) : nodes.computeIfAbsent(item, Node::new).get(rank);
  }

  private static RuleTree bestTree(ChartItem item) {
    return new RuleTree(
        item.rule, item.fillers.stream().map(BestTrees::bestTree).toList(), item.fragment.score);
  }

  /** The ids, with each copy replaced by its source position. */
  private static List<Integer> reading(RuleTree tree) {
    var reading = new ArrayList<Integer>();
    for (Phrase phrase : tree.leaves()) {
      for (int i = 0; i < phrase.words.length; i++) {
        int id = phrase.words[i].id;
        reading.add(Keys.isCopy(id) ? -Bits.first(phrase.cepts[i]) : id);
      }
    }
    return reading;
  }
}
