package org.taiyaku.smt.lm;

import static org.taiyaku.smt.lm.NgramModel.BEGIN;
import static org.taiyaku.smt.lm.NgramModel.END;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.Arrays;
import java.util.List;

/**
 * Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998).
 *
 * <pre>
 * p(w | h) = (a(hw) − D(a(hw))) / Σ_v a(hv)  +  γ(h) · p(w | h without its first word)
 * γ(h)     = Σ_v D(a(hv)) / Σ_v a(hv)
 * </pre>
 *
 * The adjusted count {@code a} is the number of distinct words seen before an n-gram, or its plain
 * count where nothing can come before it: at the highest order and at the start of a sentence.
 */
public final class KneserNey {
  private KneserNey() {}

  /** Estimates a model from sentences of ids, from {@link NgramModel#RESERVED} up. */
  public static NgramModel estimate(List<int[]> sentences, int vocabularySize, int order) {
    NgramModel.requireOrder(order);
    var counts = new ExpectedCounts(vocabularySize, order);
    sentences.forEach(counts::add);
    NgramTrie trie = counts.trie;
    int size = trie.size();

    var countsOfCounts = new double[order + 1][5];
    var lengths = new byte[size];
    for (int node = 1; node < size; node++) {
      lengths[node] = (byte) (lengths[trie.parent(node)] + 1);
      if (counts.adjusted[node] <= 4) {
        countsOfCounts[lengths[node]][counts.adjusted[node]]++;
      }
    }
    double[][] discounts =
        Arrays.stream(countsOfCounts).map(KneserNey::discounts).toArray(double[][]::new);

    var totals = new double[size];
    var discounted = new double[size];
    for (int node = 1; node < size; node++) {
      int count = counts.adjusted[node];
      totals[trie.parent(node)] += count;
      discounted[trie.parent(node)] += discounts[lengths[node]][Math.min(count, 3)];
    }

    var probabilities = new double[size];
    var logProbabilities = new float[size];
    var logBackoffs = new float[size];
    probabilities[ROOT] = 1.0 / (vocabularySize - 1); // Uniform over every word but BEGIN.
    for (int node = 1; node < size; node++) {
      int context = trie.parent(node);
      int count = counts.adjusted[node];
      double kept = count - discounts[lengths[node]][Math.min(count, 3)];
      double lower = probabilities[counts.suffixes[node]];
      probabilities[node] =
          totals[context] == 0 ? lower : (kept + discounted[context] * lower) / totals[context];
      logProbabilities[node] = (float) Math.min(0, Math.log10(probabilities[node]));
      logBackoffs[node] =
          totals[node] == 0 ? 0 : (float) Math.log10(discounted[node] / totals[node]);
    }
    logProbabilities[trie.find(ROOT, BEGIN)] = NgramModel.IMPOSSIBLE;
    return new NgramModel(order, trie, logProbabilities, logBackoffs);
  }

  /** D(k) = k − (k + 1) · Y · n[k+1] / n[k], where n[k] n-grams have the adjusted count k. */
  private static double[] discounts(double[] n) {
    double y = n[1] / (n[1] + 2 * n[2]);
    var discounts = new double[4];
    for (int k = 1; k <= 3; k++) {
      discounts[k] = k - (k + 1) * y * n[k + 1] / n[k];
      if (!(discounts[k] > 0 && discounts[k] < k)) {
        return new double[] {0, 0.5, 1, 1.5}; // Too little text to estimate from.
      }
    }
    return discounts;
  }

  /** Adjusted counts. An n-gram's suffix is always numbered before it. */
  private static final class ExpectedCounts {
    final NgramTrie trie;
    final int order;
    int[] adjusted;
    int[] suffixes;

    ExpectedCounts(int vocabularySize, int order) {
      this.order = order;
      trie = new NgramTrie(vocabularySize);
      for (int word = 0; word < vocabularySize; word++) {
        trie.add(ROOT, word);
      }
      adjusted = new int[2 * trie.size()];
      suffixes = new int[2 * trie.size()];
    }

    void add(int[] sentence) {
      // ending[n] is the n-gram that ends at the previous word.
      var ending = new int[order + 1];
      ending[1] = trie.find(ROOT, BEGIN);
      for (int i = 0; i <= sentence.length; i++) {
        int word = i < sentence.length ? sentence[i] : END;
        int context = ROOT;
        int suffix = ROOT;
        for (int n = 1; n <= Math.min(order, i + 2); n++) {
          int node = add(context, word, suffix);
          context = ending[n];
          ending[n] = node;
          suffix = node;
        }
        adjusted[suffix]++;
      }
    }

    private int add(int context, int word, int suffix) {
      int next = trie.size();
      int node = trie.add(context, word);
      if (node == next) {
        if (node == adjusted.length) {
          adjusted = Arrays.copyOf(adjusted, 2 * node);
          suffixes = Arrays.copyOf(suffixes, 2 * node);
        }
        suffixes[node] = suffix;
        adjusted[suffix]++;
      }
      return node;
    }
  }
}
