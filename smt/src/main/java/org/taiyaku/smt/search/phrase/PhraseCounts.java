package org.taiyaku.smt.search.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.phrase.Extraction;
import org.taiyaku.smt.phrase.Orientation;
import org.taiyaku.smt.score.Bits;

/** The translations that one span of the input has in the memory, counted as they are extracted. */
final class PhraseCounts {
  /** The most words in a translation, beyond twice the span's. */
  private static final int LONGER = 4;

  // How many occurrences the wider distribution of orientations is worth.
  private static final double ORIENTATION_PRIOR = 2;

  /** One translation, with the links that it had where it was first found. */
  static final class Pair {
    final int[] words;
    final long[] cepts;
    int looseEnds;
    int count;

    /** The retrieval score of the closest example that has the pair, or 0. */
    double closeness;

    private final int[] orientations = new int[2 * Orientation.COUNT];

    Pair(int[] words, long[] cepts) {
      this.words = words;
      this.cepts = cepts;
    }
  }

  final int from;
  final int to;
  final List<Pair> pairs = new ArrayList<>();

  /** The occurrences that were counted, those without a consistent translation among them. */
  int sampled;

  private final NgramTrie trie = new NgramTrie(32);
  private final List<@Nullable Pair> byNode = new ArrayList<>();
  // Those from the previous phrase, and then those of the next.
  private final int[] orientations = new int[2 * Orientation.COUNT];

  PhraseCounts(int from, int to) {
    this.from = from;
    this.to = to;
  }

  /** Notes the translations in a close example, where the span starts at {@code start}. */
  void offer(Example example, int start, double closeness) {
    Extraction found = Extraction.of(example, start, start + to - from);
    if (found != null) {
      for (Pair pair : translations(example, start, found)) {
        pair.closeness = Math.max(pair.closeness, closeness);
      }
    }
  }

  /** Counts an occurrence of the span. */
  void count(Example example, int start) {
    sampled++;
    Extraction found = Extraction.of(example, start, start + to - from);
    if (found != null) {
      tally(orientations, found);
      for (Pair pair : translations(example, start, found)) {
        pair.count++;
        tally(pair.orientations, found);
      }
    }
  }

  private static void tally(int[] counts, Extraction found) {
    counts[found.before().index]++;
    counts[Orientation.COUNT + found.after().index]++;
  }

  private List<Pair> translations(Example example, int start, Extraction found) {
    var translations = new ArrayList<Pair>(4);
    for (int first = found.earliest(); first <= found.first(); first++) {
      int latest = Math.min(found.latest(), first + 2 * (to - from) + LONGER - 1);
      int node = NgramTrie.ROOT;
      for (int i = first; i <= latest && found.last() <= latest; i++) {
        node = trie.add(node, example.target[i]);
        while (byNode.size() <= node) {
          byNode.add(null);
        }
        if (i >= found.last()) {
          Pair pair = byNode.get(node);
          if (pair == null) {
            pair = pair(example, start, first, i + 1);
            pair.looseEnds = found.first() - first + i - found.last();
            byNode.set(node, pair);
            pairs.add(pair);
          }
          translations.add(pair);
        }
      }
    }
    return translations;
  }

  /** The span beside some target words of an example, which must hold all its links. */
  Pair pair(Example example, int start, int targetFrom, int targetTo) {
    var cepts = new long[targetTo - targetFrom];
    int[] links = example.strongestLinks(start, start + to - from);
    for (int n = 0; n < links.length; n++) {
      if (links[n] != Example.UNLINKED) {
        cepts[links[n] - targetFrom] |= Bits.of(from + n);
      }
    }
    return new Pair(Arrays.copyOfRange(example.target, targetFrom, targetTo), cepts);
  }

  /**
   * log p(orientation | pair), from the previous phrase or of the next. It is smoothed toward that
   * of all the span's translations, and that toward the uniform.
   */
  double[] logOrientations(Pair pair, boolean ofNext) {
    int offset = ofNext ? Orientation.COUNT : 0;
    int extracted = 0;
    for (int o = 0; o < Orientation.COUNT; o++) {
      extracted += orientations[o];
    }
    var logs = new double[Orientation.COUNT];
    for (int o = 0; o < logs.length; o++) {
      double ofSpan =
          (orientations[offset + o] + ORIENTATION_PRIOR / logs.length)
              / (extracted + ORIENTATION_PRIOR);
      logs[o] =
          Math.log(
              (pair.orientations[offset + o] + ORIENTATION_PRIOR * ofSpan)
                  / (pair.count + ORIENTATION_PRIOR));
    }
    return logs;
  }
}
