package org.taiyaku.smt.search.climb;

import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.NgramScorer;
import org.taiyaku.smt.score.PlainScore;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.TargetWord;

/**
 * A draft described as stretches kept from another draft, with new words between them. Every
 * operator is such an edit, so all are scored by their difference here: within a kept stretch only
 * the first cept has a new predecessor, and n-gram scores change only until the state is the old
 * one again. One instance is reused for many edits.
 */
final class Edit {
  private static final int MAX_PARTS = 32;

  private final Scorer scorer;
  // A part is the new word words[p] with cepts[p] if from[p] is negative, else a kept stretch.
  private final int[] from = new int[MAX_PARTS];
  private final int[] to = new int[MAX_PARTS];
  private final TargetWord[] words = new TargetWord[MAX_PARTS];
  private final long[] cepts = new long[MAX_PARTS];
  private ScoredDraft base;
  private int prefix;
  private int parts;
  private long nulls;

  Edit(ScoredDraft base) {
    this.base = base;
    scorer = base.scorer;
  }

  /** Begins a new edit that keeps the first {@code prefix} words of a draft. */
  Edit begin(ScoredDraft base, int prefix) {
    this.base = base;
    this.prefix = prefix;
    parts = 0;
    nulls = base.nulls;
    return this;
  }

  Edit keep(int start, int end) {
    if (start < end) {
      from[parts] = start;
      to[parts++] = end;
    }
    return this;
  }

  /** Keeps the words from {@code start} to the end. */
  Edit keepFrom(int start) {
    return keep(start, base.size);
  }

  Edit put(TargetWord word, long cept) {
    from[parts] = -1;
    words[parts] = word;
    cepts[parts++] = cept;
    return this;
  }

  Edit putRun(TargetWord[] run) {
    for (TargetWord word : run) {
      put(word, 0);
    }
    return this;
  }

  Edit put(Scorer.Option option) {
    for (int i = 0; i < option.words.length; i++) {
      put(option.words[i], option.cepts[i]);
    }
    return withNulls(nulls | option.nulls);
  }

  Edit withNulls(long nulls) {
    this.nulls = nulls;
    return this;
  }

  /** The edited draft's score; −∞ if a cept is illegal. */
  double score() {
    return scoreIfAbove(Double.NEGATIVE_INFINITY);
  }

  /**
   * The score if it is above a floor, or else some number that is not. Deductions can only lower a
   * score and take a pass over the words to find, so most edits are spared the search for them.
   */
  double scoreIfAbove(double floor) {
    double channel = channelScore();
    double score =
        channel == Double.NEGATIVE_INFINITY
            ? channel
            : channel + ngramScoreIfAbove(floor - channel);
    if (score <= floor) {
      return score;
    }
    var allWords = new TargetWord[size()];
    spell(allWords, new long[allWords.length]);
    return score - scorer.deductions(allWords);
  }

  private double channelScore() {
    double score = base.channelSums[prefix];
    score += nulls == base.nulls ? base.nullScore : scorer.nulls(nulls);
    int centre = base.centres[prefix];
    int previousClass = base.classes[prefix];
    for (int p = 0; p < parts; p++) {
      if (from[p] < 0) {
        score += scorer.cept(words[p], cepts[p]);
        if (cepts[p] != 0) {
          score += scorer.head(centre, previousClass, cepts[p]);
          centre = Bits.centre(cepts[p]);
          previousClass = words[p].wordClass;
        }
      } else {
        score += base.channelSums[to[p]] - base.channelSums[from[p]];
        int first = base.nextCept[from[p]];
        if (first < to[p]) {
          score += scorer.head(centre, previousClass, base.cepts[first]) - base.heads[first];
          centre = base.centres[to[p]];
          previousClass = base.classes[to[p]];
        }
      }
    }
    return score;
  }

  /**
   * The n-grams' score if it is above a floor. It starts from a bound, in which each word that may
   * have a new context scores its ceiling, and stops as soon as the true scores bring that too low.
   */
  private double ngramScoreIfAbove(double floor) {
    NgramScorer ngrams = scorer.ngrams;
    double score = base.ngramSums[prefix];
    double toCome = ngramBound();
    long state = base.states[prefix];
    for (int p = 0; p < parts && score + toCome > floor; p++) {
      if (from[p] < 0) {
        score += ngrams.step(state, words[p].id);
        state = ngrams.next;
        toCome -= words[p].ceiling;
        continue;
      }
      int i = from[p];
      for (; i < to[p] && state != base.states[i]; i++) {
        score += ngrams.step(state, base.words[i].id);
        state = ngrams.next;
        toCome -= base.words[i].ceiling;
        if (score + toCome <= floor) {
          return Double.NEGATIVE_INFINITY;
        }
      }
      if (i < to[p]) {
        score += base.ngramSums[to[p]] - base.ngramSums[i];
        state = base.states[to[p]];
        toCome -= keptBound(p, i);
      }
    }
    if (score + toCome <= floor) {
      return Double.NEGATIVE_INFINITY;
    }
    return score + (state == base.states[base.size] ? base.endScore : ngrams.end(state));
  }

  /** The most that the n-grams of all the parts and of the end can score. */
  private double ngramBound() {
    double bound = 0;
    for (int p = 0; p < parts; p++) {
      bound += from[p] < 0 ? words[p].ceiling : keptBound(p, from[p]);
    }
    int last = parts - 1;
    boolean endsAsBefore =
        last >= 0
            && from[last] >= 0
            && to[last] == base.size
            && to[last] - from[last] >= scorer.ngrams.context;
    return bound + (endsAsBefore ? base.endScore : scorer.ngrams.endCeiling);
  }

  /** The same for a kept stretch from word i on. Far enough in, words score as they did. */
  private double keptBound(int p, int i) {
    int settled = Math.min(to[p], from[p] + scorer.ngrams.context);
    return base.ceilingSums[settled]
        - base.ceilingSums[i]
        + base.ngramSums[to[p]]
        - base.ngramSums[settled];
  }

  /** What {@link #score} returns, found by scoring the whole edited draft from the models. */
  double rescore() {
    var allWords = new TargetWord[size()];
    var allCepts = new long[allWords.length];
    spell(allWords, allCepts);
    var ids = new int[allWords.length];
    boolean legal = scorer.nullWord.accepts(nulls);
    for (int i = 0; i < ids.length; i++) {
      ids[i] = allWords[i].id;
      legal &= allWords[i].accepts(allCepts[i]);
    }
    return legal
        ? Feature.dot(scorer.weights, PlainScore.features(scorer.input, ids, allCepts, nulls))
        : Double.NEGATIVE_INFINITY;
  }

  /** The edited draft. */
  ScoredDraft apply() {
    var allWords = new TargetWord[size()];
    var allCepts = new long[allWords.length];
    spell(allWords, allCepts);
    return new ScoredDraft(scorer, allWords, allCepts, nulls);
  }

  /** The number of words in the edited draft. */
  int size() {
    int size = prefix;
    for (int p = 0; p < parts; p++) {
      size += from[p] < 0 ? 1 : to[p] - from[p];
    }
    return size;
  }

  private void spell(TargetWord[] allWords, long[] allCepts) {
    System.arraycopy(base.words, 0, allWords, 0, prefix);
    System.arraycopy(base.cepts, 0, allCepts, 0, prefix);
    for (int p = 0, i = prefix; p < parts; p++) {
      if (from[p] < 0) {
        allWords[i] = words[p];
        allCepts[i++] = cepts[p];
      } else {
        System.arraycopy(base.words, from[p], allWords, i, to[p] - from[p]);
        System.arraycopy(base.cepts, from[p], allCepts, i, to[p] - from[p]);
        i += to[p] - from[p];
      }
    }
  }
}
