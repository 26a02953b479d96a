package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.smt.align.ibm.Model4;
import org.taiyaku.smt.model.Keys;

/**
 * The log-linear score for one input, in the weighted parts that searches add up. {@link
 * PlainScore} is the same score as equations. An instance belongs to one thread.
 */
public final class Scorer {
  /** A translation of a span, ready to be put into a draft. */
  public static final class Option {
    public final long span;
    public final TargetWord[] words;
    public final long[] cepts;

    /** The part of the span that NULL produces. */
    public final long nulls;

    public Option(long span, TargetWord[] words, long[] cepts) {
      this.span = span;
      this.words = words;
      this.cepts = cepts;
      nulls = span & ~Arrays.stream(cepts).reduce(0, (a, b) -> a | b);
    }
  }

  public final PreparedPiece input;
  public final double[] weights;
  public final int length;
  public final NgramScorer ngrams;
  public final ObligationScorer obligations;
  public final TargetWord nullWord;

  /** For each source word, its likeliest translations. */
  public final TargetWord[][] candidates;

  /** The stored translations of the input's phrases, grouped by span. */
  public final List<List<Option>> phrases = new ArrayList<>();

  private final Model4 channel;
  private final double distortionWeight;
  private final int[] sourceClasses;
  // By previous centre and head: the weighted jump, fences and escape.
  private final double[][] jumps;
  // By a cept's previous word and its next: the weighted log d>1.
  private final double[][] nonHeads;
  private final Map<Integer, TargetWord> words = new HashMap<>();

  public Scorer(PreparedPiece input, double[] weights) {
    this.input = input;
    this.weights = weights;
    length = input.length;
    ngrams = new NgramScorer(input, weights);
    obligations = new ObligationScorer(input, weights);
    channel = input.models.trained().channel;
    distortionWeight = weights[Feature.DISTORTION.index];
    sourceClasses = Arrays.stream(input.ids).map(channel::fClass).toArray();
    jumps = new double[length + 1][length];
    nonHeads = new double[length][length];
    for (int from = 0; from <= length; from++) {
      for (int j = 0; j < length; j++) {
        jumps[from][j] =
            weights[Feature.JUMP.index] * PreparedPiece.jump(from, j)
                + weights[Feature.FENCES.index] * input.fencesBetween(from, j)
                + weights[Feature.ESCAPES.index] * input.enclosures.escape(from, j);
        if (from < j) {
          nonHeads[from][j] = distortionWeight * channel.logNonHead(j - from, sourceClasses[j]);
        }
      }
    }
    nullWord = new TargetWord(Keys.NULL, input, weights, 0);
    candidates = new TargetWord[length][];
    Arrays.setAll(
        candidates, j -> input.candidates(j).stream().map(this::word).toArray(TargetWord[]::new));
    input.termPhrases().forEach(this::addPhrase);
    input.evidence.phrases.forEach(this::addPhrase);
  }

  private void addPhrase(Evidence.StoredPhrase phrase) {
    var option = new Option(phrase.span, words(phrase.words), phrase.cepts);
    boolean legal = nullWord.accepts(option.nulls);
    for (int i = 0; i < option.words.length; i++) {
      legal &= option.words[i].accepts(option.cepts[i]);
    }
    if (legal) {
      if (phrases.isEmpty() || phrases.get(phrases.size() - 1).get(0).span != phrase.span) {
        phrases.add(new ArrayList<>());
      }
      phrases.get(phrases.size() - 1).add(option);
    }
  }

  public TargetWord word(int id) {
    return words.computeIfAbsent(id, key -> new TargetWord(id, input, weights, ngrams.ceiling(id)));
  }

  public TargetWord[] words(int[] ids) {
    var result = new TargetWord[ids.length];
    Arrays.setAll(result, i -> word(ids[i]));
    return result;
  }

  /** The zero-fertility runs worth trying just before a word. */
  public TargetWord[][] runsBefore(TargetWord word) {
    if (word.runsBefore == null) {
      word.runsBefore = runs(input.models.trained().runs().before(word.id));
    }
    return word.runsBefore;
  }

  /** The zero-fertility runs worth trying just after a word. */
  public TargetWord[][] runsAfter(TargetWord word) {
    if (word.runsAfter == null) {
      word.runsAfter = runs(input.models.trained().runs().after(word.id));
    }
    return word.runsAfter;
  }

  private TargetWord[][] runs(List<int[]> ids) {
    return ids.stream().map(this::words).toArray(TargetWord[][]::new);
  }

  /** The part of a word's score that depends only on it and its cept. */
  public double cept(TargetWord word, long cept) {
    double score = word.byFertility[Long.bitCount(cept)];
    int previous = -1;
    for (long left = cept; left != 0; left = Bits.rest(left)) {
      int j = Bits.first(left);
      score += word.links[j] + (previous < 0 ? 0 : nonHeads[previous][j]);
      previous = j;
    }
    return score;
  }

  /** The score of placing a cept's first word, given the previous cept's centre and class. */
  public double head(int centre, int previousClass, long cept) {
    int j = Bits.first(cept);
    return distortionWeight * channel.logHead(j + 1 - centre, previousClass, sourceClasses[j])
        + jumps[centre][j];
  }

  /** The score of NULL's words. */
  public double nulls(long nulls) {
    double score = nullWord.byFertility[Long.bitCount(nulls)];
    for (long left = nulls; left != 0; left = Bits.rest(left)) {
      score += nullWord.links[Bits.first(left)];
    }
    return score;
  }

  /**
   * What only a pass over a whole translation can find, and its running sums leave out; never
   * negative.
   */
  public double deductions(TargetWord[] translation) {
    return ngrams.excess(translation) + obligations.cost(translation, Bits.range(0, length));
  }

  /** A guess at what an option will add to a score, wherever it goes. */
  public double estimate(Option option) {
    double score = 0;
    long state = 0;
    for (int i = 0; i < option.words.length; i++) {
      score += ngrams.step(state, option.words[i].id) + cept(option.words[i], option.cepts[i]);
      state = ngrams.next;
    }
    return score + nulls(option.nulls) - nulls(0) - obligations.cost(option.words, option.span);
  }
}
