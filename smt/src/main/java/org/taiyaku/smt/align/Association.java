package org.taiyaku.smt.align;

import java.util.Arrays;
import org.taiyaku.core.Workers;

/**
 * The first lexicon, from how often words share a pair (compare Moore 2004). Of the n(e, f) pairs
 * that hold both words, the share P(e | f) · P(f | e) is taken to link them. That does the work of
 * the first iterations of Model 1 and leaves few cells.
 */
final class Association {
  private static final float WEAK = 0.0005f;

  private Association() {}

  static Lexicon counts(Bitext corpus, Workers workers) {
    int[][] targets = distinct(corpus.f(), corpus.fWords());
    int[] pairsWithTarget = Bitext.frequencies(targets, corpus.fWords());
    int[][] pairsWithSource = invert(distinct(corpus.e(), corpus.eWords()), corpus.eWords());
    var builder = new Lexicon.Builder(corpus.eWords(), corpus.fWords());
    var shared = new int[corpus.fWords()];
    var found = new int[corpus.fWords() + 1];
    for (int e = 1; e < corpus.eWords(); e++) {
      workers.checkCancelled();
      int count = 0;
      for (int pair : pairsWithSource[e]) {
        for (int f : targets[pair]) {
          found[count] = f;
          count += shared[f]++ == 0 ? 1 : 0;
        }
      }
      double scale = 1.0 / pairsWithSource[e].length;
      for (int k = 0; k < count; k++) {
        int f = found[k];
        double squared = scale * shared[f] * shared[f];
        if (squared > WEAK * pairsWithTarget[f]) {
          builder.accumulate(f, squared / pairsWithTarget[f] * shared[f]);
        }
        shared[f] = 0;
      }
      builder.endRow(e);
    }
    return builder.build();
  }

  private static int[][] distinct(int[][] sentences, int words) {
    var seenIn = new int[words];
    var distinct = new int[sentences.length][];
    for (int n = 0; n < sentences.length; n++) {
      var kept = new int[sentences[n].length];
      int count = 0;
      for (int word : sentences[n]) {
        if (seenIn[word] != n + 1) {
          seenIn[word] = n + 1;
          kept[count++] = word;
        }
      }
      distinct[n] = Arrays.copyOf(kept, count);
    }
    return distinct;
  }

  /** For each word, the sentences that hold it. */
  private static int[][] invert(int[][] sentences, int words) {
    int[] left = Bitext.frequencies(sentences, words);
    var holders = new int[words][];
    Arrays.setAll(holders, word -> new int[left[word]]);
    for (int n = sentences.length - 1; n >= 0; n--) {
      for (int word : sentences[n]) {
        holders[word][--left[word]] = n;
      }
    }
    return holders;
  }
}
