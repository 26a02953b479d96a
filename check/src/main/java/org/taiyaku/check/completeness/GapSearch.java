package org.taiyaku.check.completeness;

import java.util.Arrays;

/**
 * The odds that some passage of a text has no counterpart on the other side, summed over every
 * passage s from a word to the whole:
 *
 * <pre>
 * odds = Σ_s prior(s) · exp(Σ_{k in s} evidence_k) · P(other's length | text − s) / P(other's length | text)
 * </pre>
 *
 * Taking words from the other side lowers no factor, so it never lowers the odds.
 */
public final class GapSearch {
  /**
   * The odds of a gap before anything is seen, in a text of {@link #USUAL_LETTERS}.
   *
   * @param passage of any run of words
   * @param sentences of whole sentences, where there are several
   */
  public record Prior(double passage, double sentences) {
    /** For source text that the translation lacks. */
    public static final Prior OMISSION = new Prior(0.04, 0.12);

    /**
     * For translated text that the source lacks. Translators spell things out, but in a few words.
     */
    public static final Prior ADDITION = new Prior(0.004, 0.12);

    /** Each of a source's sentences may have been split, which explains one more beside them. */
    Prior beside(int otherSentences) {
      return new Prior(passage, sentences / otherSentences);
    }
  }

  /**
   * What the search found.
   *
   * @param logOdds that there is a gap
   * @param words for each word, the chance that it lies in the gap, if there is one
   */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  public record Gap(double logOdds, double[] words) {}

  // A longer text has more room for a fault, though not in proportion.
  private static final double USUAL_LETTERS = 75;
  private static final double GROWTH = 0.7;

  /** How much less often one more sentence goes with the others. */
  private static final double NEXT_SENTENCE = 0.3;

  /** The nats for each sentence by which the two sides' counts disagree. */
  private static final double SENTENCE_COUNT = 1.5;

  private final MeasuredText text;
  private final MeasuredText other;
  private final double scale;

  /** The evidence against the words before each. */
  private final double[] before;

  /** The highest term so far. The sums are in its units, so that they cannot overflow. */
  private double highest = Double.NEGATIVE_INFINITY;

  private double sum;

  /** At each word, the terms of the passages that start there less those that end there. */
  private final double[] changes;

  private GapSearch(MeasuredText text, MeasuredText other, double[] evidence, LengthNorm norm) {
    this.text = text;
    this.other = other;
    scale = norm.scale(text.letters());
    before = new double[text.words() + 1];
    for (int k = 0; k < evidence.length; k++) {
      before[k + 1] = before[k] + evidence[k];
    }
    changes = new double[before.length];
  }

  /**
   * Searches a text.
   *
   * @param evidence for each word, the log-likelihood ratio of its having no counterpart
   */
  public static Gap of(
      MeasuredText text, MeasuredText other, double[] evidence, LengthNorm norm, Prior prior) {
    var search = new GapSearch(text, other, evidence, norm);
    search.addPassages(prior.passage);
    search.addSentences(prior.sentences);
    var words = new double[text.words()];
    double inside = 0;
    for (int k = 0; k < words.length; k++) {
      inside += search.changes[k];
      words[k] = Math.max(0, Math.min(1, inside / search.sum));
    }
    double whole = LengthNorm.logDensity(text.letters(), other.letters(), search.scale);
    double room = GROWTH * Math.log(text.letters() / USUAL_LETTERS);
    return new Gap(search.highest + Math.log(search.sum) - whole + room, words);
  }

  /** The same by the words alone, as when a passage was replaced; its log-odds have no prior. */
  static Gap byWords(double[] evidence) {
    int words = evidence.length;
    // The logarithm of one more than the sum over the passages that end before k, or start at k.
    var ending = new double[words + 1];
    var starting = new double[words + 1];
    double all = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < words; k++) {
      all = LogOdds.either(all, ending[k] + evidence[k]);
      ending[k + 1] = LogOdds.either(0, ending[k] + evidence[k]);
      starting[words - 1 - k] = LogOdds.either(0, starting[words - k] + evidence[words - 1 - k]);
    }
    var inside = new double[words];
    for (int k = 0; k < words; k++) {
      inside[k] = Math.min(1, Math.exp(ending[k] + evidence[k] + starting[k + 1] - all));
    }
    return new Gap(all - Math.log(words * (words + 1) / 2.0), inside);
  }

  /** A passage is about as likely to start or end at one of the few breaks as anywhere else. */
  private void addPassages(double prior) {
    var edges = new double[text.words() + 1];
    Arrays.setAll(edges, k -> 1 + text.breakBefore(k) * text.words() / 8.0);
    double all = Arrays.stream(edges).sum();
    double pairs = (all * all - Arrays.stream(edges).map(edge -> edge * edge).sum()) / 2;
    double[] logs = Arrays.stream(edges).map(Math::log).toArray();
    double each = Math.log(prior / pairs);
    for (int start = 0; start < text.words(); start++) {
      for (int end = start + 1; end <= text.words(); end++) {
        add(start, end, each + logs[start] + logs[end]);
      }
    }
  }

  private void addSentences(double prior) {
    int count = text.sentences();
    int spare = count - other.sentences();
    for (int run = 1; run < count; run++) {
      double each = prior * (1 - NEXT_SENTENCE) / (count - run + 1);
      double byCounts = SENTENCE_COUNT * (Math.abs(spare) - Math.abs(spare - run));
      double logPrior = Math.log(each) + (run - 1) * Math.log(NEXT_SENTENCE) + byCounts;
      for (int first = 0; first + run <= count; first++) {
        add(text.sentenceStart(first), text.sentenceStart(first + run), logPrior);
      }
    }
  }

  private void add(int start, int end, double logPrior) {
    double rest = text.letters() - text.letters(start, end);
    double term =
        logPrior
            + before[end]
            - before[start]
            + LengthNorm.logDensity(rest, other.letters(), scale);
    if (term > highest) {
      double shrink = Math.exp(highest - term);
      sum *= shrink;
      Arrays.setAll(changes, k -> changes[k] * shrink);
      highest = term;
    }
    double weight = Math.exp(term - highest);
    sum += weight;
    changes[start] += weight;
    changes[end] -= weight;
  }
}
