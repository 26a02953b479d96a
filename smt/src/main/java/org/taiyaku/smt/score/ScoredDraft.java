package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.smt.model.Keys;

/**
 * A translation with its alignment, (e, a), and the running sums that let an edit rescore only what
 * it touches. Index i of each running array describes the moment before word i. A source word that
 * is in no cept and not among the nulls is still to be translated.
 */
public final class ScoredDraft {
  /** Scores this close are ties, which the earlier draft wins. So rounding decides nothing. */
  public static final double TIE = 1e-6;

  public final Scorer scorer;
  public final int size;
  public final TargetWord[] words;
  public final long[] cepts;
  public final long nulls;
  private final double runningScore;
  // NaN until it is asked for: most drafts are only a base for edits.
  private double score = Double.NaN;

  public final double nullScore;
  public final double endScore;
  public final long[] states;
  public final double[] ngramSums;
  public final double[] ceilingSums;
  public final double[] channelSums;
  public final double[] heads;
  public final int[] centres;
  public final int[] classes;

  /** The first word from i on that has a cept, or {@link #size}. */
  public final int[] nextCept;

  /** Takes over the arrays. */
  public ScoredDraft(Scorer scorer, TargetWord[] words, long[] cepts, long nulls) {
    this.scorer = scorer;
    this.words = words;
    this.cepts = cepts;
    this.nulls = nulls;
    size = words.length;
    states = new long[size + 1];
    ngramSums = new double[size + 1];
    ceilingSums = new double[size + 1];
    channelSums = new double[size + 1];
    heads = new double[size];
    centres = new int[size + 1];
    classes = new int[size + 1];
    nextCept = new int[size + 1];
    states[0] = scorer.ngrams.start;
    for (int i = 0; i < size; i++) {
      ngramSums[i + 1] = ngramSums[i] + scorer.ngrams.step(states[i], words[i].id);
      states[i + 1] = scorer.ngrams.next;
      ceilingSums[i + 1] = ceilingSums[i] + words[i].ceiling;
      boolean fertile = cepts[i] != 0;
      heads[i] = fertile ? scorer.head(centres[i], classes[i], cepts[i]) : 0;
      channelSums[i + 1] = channelSums[i] + heads[i] + scorer.cept(words[i], cepts[i]);
      centres[i + 1] = fertile ? Bits.centre(cepts[i]) : centres[i];
      classes[i + 1] = fertile ? words[i].wordClass : classes[i];
    }
    nextCept[size] = size;
    for (int i = size - 1; i >= 0; i--) {
      nextCept[i] = cepts[i] != 0 ? i : nextCept[i + 1];
    }
    nullScore = scorer.nulls(nulls);
    endScore = scorer.ngrams.end(states[size]);
    runningScore = ngramSums[size] + endScore + channelSums[size] + nullScore;
  }

  /** The weighted sum of the features. */
  public double score() {
    if (Double.isNaN(score)) {
      score = runningScore - scorer.deductions(words);
    }
    return score;
  }

  /** The draft with some source words untranslated, less the words that this leaves idle. */
  public ScoredDraft without(long positions) {
    var keptWords = new TargetWord[size];
    var keptCepts = new long[size];
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (cepts[i] == 0 || !Bits.within(cepts[i], positions)) {
        keptWords[kept] = words[i];
        keptCepts[kept++] = cepts[i] & ~positions;
      }
    }
    return new ScoredDraft(
        scorer, Arrays.copyOf(keptWords, kept), Arrays.copyOf(keptCepts, kept), nulls & ~positions);
  }

  /** The source words that are still to be translated. */
  public long uncovered() {
    long left = Bits.range(0, scorer.length) & ~nulls;
    for (long cept : cepts) {
      left &= ~cept;
    }
    return left;
  }

  /** The word that produces a source word, or -1. */
  public int producer(int j) {
    int i = size - 1;
    while (i >= 0 && !Bits.has(cepts[i], j)) {
      i--;
    }
    return i;
  }

  /** The start of the zero-fertility run that ends just before word i. */
  public int runStart(int i) {
    int start = i;
    while (start > 0 && cepts[start - 1] == 0) {
      start--;
    }
    return start;
  }

  /** Whether placeholders that must keep their order do. */
  public boolean keepsOrder() {
    return scorer.input.keepsOrder(cepts);
  }

  public int[] ids() {
    var ids = new int[size];
    Arrays.setAll(ids, i -> words[i].id);
    return ids;
  }

  /** Equal for drafts that read alike: the ids, with each copy replaced by its source position. */
  public List<Integer> reading() {
    var reading = new ArrayList<Integer>(size);
    for (int i = 0; i < size; i++) {
      reading.add(Keys.isCopy(words[i].id) ? -Bits.first(cepts[i]) : words[i].id);
    }
    return reading;
  }

  public double[] features() {
    return PlainScore.features(scorer.input, ids(), cepts, nulls);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ScoredDraft that
        && Arrays.equals(cepts, that.cepts)
        && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(cepts) + Arrays.hashCode(words);
  }
}
