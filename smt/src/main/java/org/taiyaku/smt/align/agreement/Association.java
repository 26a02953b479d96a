package org.taiyaku.smt.align.agreement;

import java.util.Arrays;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.LexicalTable;

/**
 * The first lexicon, from how often words share a pair (compare Moore 2004). Of the n(f, e) pairs
 * that hold both words, the share P(f | e) · P(e | f) is taken to link them. That does the work of
 * the first iterations of Model 1 and leaves few cells.
 */
final class Association {
  private static final float WEAK = 0.0005f;

  private Association() {}

  static LexicalTable counts(Bitext corpus, Workers workers) {
    int[][] targets = distinct(corpus.e(), corpus.eWords());
    int[] pairsWithTarget = Bitext.frequencies(targets, corpus.eWords());
    int[][] pairsWithSource = invert(distinct(corpus.f(), corpus.fWords()), corpus.fWords());
    var builder = new LexicalTable.Builder(corpus.fWords(), corpus.eWords());
    var shared = new int[corpus.eWords()];
    var found = new int[corpus.eWords() + 1];
    for (int f = 1; f < corpus.fWords(); f++) {
      workers.checkCancelled();
      int count = 0;
      for (int pair : pairsWithSource[f]) {
        for (int e : targets[pair]) {
          found[count] = e;
          count += shared[e]++ == 0 ? 1 : 0;
        }
      }
      double scale = 1.0 / pairsWithSource[f].length;
      for (int k = 0; k < count; k++) {
        int e = found[k];
        double squared = scale * shared[e] * shared[e];
        if (squared > WEAK * pairsWithTarget[e]) {
          builder.accumulate(e, squared / pairsWithTarget[e] * shared[e]);
        }
        shared[e] = 0;
      }
      builder.endRow(f);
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
