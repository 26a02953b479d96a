package org.taiyaku.smt.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.lm.NgramTrie;

/** The runs of zero-fertility words that the training alignments have beside each target word. */
public final class InsertionRuns {
  /** The most words in a run. */
  public static final int LONGEST = 3;

  private static final int PER_WORD = 4;

  private final List<List<int[]>> before;
  private final List<List<int[]>> after;

  InsertionRuns(List<Example> examples, int targetSize) {
    // A path is the neighbour and then the run. A run's inner end counts as a run too.
    var beforeCounts = new RunCounts();
    var afterCounts = new RunCounts();
    for (Example example : examples) {
      int[] e = example.target;
      var fertile = new boolean[e.length];
      for (int i : example.strongestLinks(0, example.source.length)) {
        if (i != Example.UNLINKED) {
          fertile[i] = true;
        }
      }
      for (int from = 0, to = 0; to <= e.length; to++) {
        if (to == e.length || fertile[to] || !Keys.isWord(e[to])) {
          for (int n = 1; n <= Math.min(LONGEST, to - from); n++) {
            beforeCounts.add(to == e.length ? NgramModel.END : e[to], e, to - n, to);
            afterCounts.add(from == 0 ? NgramModel.BEGIN : e[from - 1], e, from, from + n);
          }
          from = to + 1;
        }
      }
    }
    before = beforeCounts.commonest(targetSize);
    after = afterCounts.commonest(targetSize);
  }

  /** The commonest runs just before a word or the end of the sentence. */
  public List<int[]> before(int word) {
    return word < before.size() ? before.get(word) : List.of();
  }

  /** The commonest runs just after a word or the start of the sentence. */
  public List<int[]> after(int word) {
    return word < after.size() ? after.get(word) : List.of();
  }

  private static final class RunCounts {
    private final NgramTrie trie = new NgramTrie(1024);
    private int[] counts = new int[1024];

    void add(int neighbour, int[] words, int from, int to) {
      int node = trie.add(NgramTrie.ROOT, neighbour);
      for (int i = from; i < to; i++) {
        node = trie.add(node, words[i]);
      }
      if (trie.size() > counts.length) {
        counts = Arrays.copyOf(counts, 2 * trie.size());
      }
      counts[node]++;
    }

    List<List<int[]>> commonest(int targetSize) {
      List<List<int[]>> runs =
          IntStream.range(0, targetSize).<List<int[]>>mapToObj(id -> new ArrayList<>(0)).toList();
      IntStream.range(1, trie.size())
          .filter(node -> counts[node] > 0)
          .boxed()
          .sorted(Comparator.comparingInt(node -> -counts[node]))
          .forEach(
              node -> {
                int[] path = trie.words(node);
                if (runs.get(path[0]).size() < PER_WORD) {
                  runs.get(path[0]).add(Arrays.copyOfRange(path, 1, path.length));
                }
              });
      return runs;
    }
  }
}
