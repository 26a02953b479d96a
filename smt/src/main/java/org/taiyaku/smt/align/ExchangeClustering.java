package org.taiyaku.smt.align;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;

/**
 * The exchange algorithm (Kneser and Ney 1993). It moves one word at a time to the class that most
 * raises the likelihood of a class bigram model, which up to a constant is
 *
 * <pre>Σ N(c, c') log N(c, c') − 2 Σ N(c) log N(c)</pre>
 *
 * The sentence boundary is word 0, alone in class 0.
 */
public final class ExchangeClustering {
  private static final int MAX_SWEEPS = 10;

  private final int classes;
  private final int[] classOf;
  private final int[] frequencies;
  private final int[][] before;
  private final int[][] after;
  private final long[][] bigrams;
  private final long[] sizes;
  private final double[] smallNLogN = new double[1 << 14];

  // The word being moved: how often each class precedes and follows it, and how often it repeats.
  private final int[] left;
  private final int[] right;
  private int repeats;

  private ExchangeClustering(int[][] sentences, int words, int classes) {
    this.classes = classes;
    classOf = new int[words];
    frequencies = Bitext.frequencies(sentences, words);
    before = new int[words][];
    after = new int[words][];
    Arrays.setAll(before, word -> new int[frequencies[word]]);
    Arrays.setAll(after, word -> new int[frequencies[word]]);
    var filled = new int[words];
    for (int[] sentence : sentences) {
      for (int k = 0; k < sentence.length; k++) {
        int word = sentence[k];
        before[word][filled[word]] = k == 0 ? 0 : sentence[k - 1];
        after[word][filled[word]++] = k + 1 == sentence.length ? 0 : sentence[k + 1];
      }
    }
    bigrams = new long[classes + 1][classes + 1];
    sizes = new long[classes + 1];
    left = new int[classes + 1];
    right = new int[classes + 1];
    Arrays.setAll(smallNLogN, n -> n == 0 ? 0 : n * StrictMath.log(n));
  }

  /** Sorts the words into classes 1 to {@code classes}. */
  public static WordClasses cluster(int[][] sentences, int words, int classes, Workers workers) {
    var clustering = new ExchangeClustering(sentences, words, Math.min(classes, words - 1));
    int[] order = clustering.start(sentences);
    boolean moved = true;
    for (int sweep = 0; moved && sweep < MAX_SWEEPS; sweep++) {
      workers.checkCancelled();
      moved = false;
      for (int word : order) {
        moved |= clustering.exchange(word);
      }
      workers.progress().update("Word classes", moved ? sweep + 1 : MAX_SWEEPS, MAX_SWEEPS);
    }
    return new WordClasses(clustering.classOf);
  }

  /** Starts the commonest words in classes of their own, and returns the words by frequency. */
  private int[] start(int[][] sentences) {
    int[] order =
        IntStream.range(1, classOf.length)
            .boxed()
            .sorted(Comparator.comparingInt(word -> -frequencies[word]))
            .mapToInt(Integer::intValue)
            .toArray();
    for (int rank = 0; rank < order.length; rank++) {
      classOf[order[rank]] = Math.min(rank + 1, classes);
    }
    for (int[] sentence : sentences) {
      int previous = 0;
      for (int word : sentence) {
        bigrams[previous][classOf[word]]++;
        previous = classOf[word];
        sizes[previous]++;
      }
      bigrams[previous][0]++;
    }
    return order;
  }

  private boolean exchange(int word) {
    Arrays.fill(left, 0);
    Arrays.fill(right, 0);
    repeats = 0;
    for (int k = 0; k < frequencies[word]; k++) {
      if (before[word][k] != word) {
        left[classOf[before[word][k]]]++;
      }
      if (after[word][k] != word) {
        right[classOf[after[word][k]]]++;
      } else {
        repeats++;
      }
    }
    int old = classOf[word];
    add(word, old, -1);
    double[] gains = gains(word);
    int best = old;
    for (int c = 1; c <= classes; c++) {
      if (gains[c] > gains[best] + 1e-6) {
        best = c;
      }
    }
    add(word, best, 1);
    classOf[word] = best;
    return best != old;
  }

  private void add(int word, int c, long sign) {
    for (int other = 0; other <= classes; other++) {
      bigrams[other][c] += sign * left[other];
      bigrams[c][other] += sign * right[other];
    }
    bigrams[c][c] += sign * repeats;
    sizes[c] += sign * frequencies[word];
  }

  /** What the objective gains by putting a word that is in no class into each class. */
  private double[] gains(int word) {
    var gains = new double[classes + 1];
    for (int other = 0; other <= classes; other++) {
      for (int c = 1; left[other] + right[other] > 0 && c <= classes; c++) {
        if (c != other) {
          gains[c] += rise(bigrams[other][c], left[other]) + rise(bigrams[c][other], right[other]);
        }
      }
    }
    for (int c = 1; c <= classes; c++) {
      gains[c] += rise(bigrams[c][c], left[c] + right[c] + repeats);
      gains[c] -= 2 * rise(sizes[c], frequencies[word]);
    }
    return gains;
  }

  private double rise(long n, int added) {
    return added == 0 ? 0 : nLogN(n + added) - nLogN(n);
  }

  private double nLogN(long n) {
    return n < smallNLogN.length ? smallNLogN[(int) n] : n * Math.log((double) n);
  }
}
