package org.taiyaku.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.taiyaku.core.metrics.Bleu;
import org.taiyaku.core.metrics.Bootstrap;
import org.taiyaku.core.metrics.Chrf;
import org.taiyaku.core.metrics.ErrorRate;
import org.taiyaku.core.metrics.Measure;
import org.taiyaku.core.metrics.Mteval;
import org.taiyaku.core.text.Script;

/**
 * Scores translations against references, in percent and with regard to case. A score is a function
 * of counts that add up over sentences, so tuning can count each candidate once.
 */
public enum Metric {
  /** BLEU, as sacreBLEU computes it. */
  BLEU,
  /** chrF2, as sacreBLEU computes it. It ignores spaces. */
  CHRF,
  /** Word error rate against the closest reference. Lower is better. */
  WER,
  /** Position-independent error rate against the closest reference. Lower is better. */
  PER;

  /** How text is cut into words for scoring. The names in signatures are sacreBLEU's. */
  public enum Splitting {
    /** Splits off ASCII punctuation: {@code 13a}. */
    STANDARD,
    /** Takes the tokens between spaces: {@code none}. */
    SPACES,
    /** Takes each character, for languages without spaces: {@code char}. */
    CHARACTERS,
    /** Takes each Chinese character, and splits the rest as the standard does: {@code zh}. */
    CHINESE;

    /** The standard, unless the references are largely in Chinese or another unspaced script. */
    public static Splitting forText(List<String> references) {
      long han = count(references, script -> script == Script.HAN);
      long others = count(references, Script::isUnspaced) - han;
      // One such character says about as much as three letters.
      if (3 * (han + others) <= count(references, script -> script == Script.SPACED)) {
        return STANDARD;
      }
      return 20 * others < han ? CHINESE : CHARACTERS;
    }

    private static long count(List<String> texts, Predicate<Script> wanted) {
      return texts.stream()
          .flatMapToInt(String::codePoints)
          .filter(c -> wanted.test(Script.of(c)))
          .count();
    }

    /** The words of a text, exactly as it spells them. */
    public List<String> split(String text) {
      if (this == CHARACTERS) {
        return text.codePoints()
            .filter(c -> !Sentence.isSpace(c))
            .mapToObj(Character::toString)
            .toList();
      }
      Sentence tokens =
          Sentence.ofTokens(
              this == SPACES
                  ? text
                  : this == CHINESE ? Mteval.spacedChinese(text) : Mteval.spaced(text));
      return IntStream.range(0, tokens.size()).mapToObj(tokens::surface).toList();
    }
  }

  /**
   * A corpus's score.
   *
   * @param metric what was measured
   * @param value the score in percent
   * @param signature the settings that another score must share to compare with this one
   * @param details the counts behind the score, or empty
   */
  public record Score(Metric metric, double value, String signature, String details) {
    /** One line, such as {@code BLEU = 35.90 … nrefs:1|case:mixed|…}. */
    @Override
    public String toString() {
      String name = metric == CHRF ? "chrF2" : metric.name();
      String counts = details.isEmpty() ? "" : details + " ";
      return String.format(Locale.ROOT, "%s = %.2f %s%s", name, value, counts, signature);
    }
  }

  /**
   * How a system compares with a baseline, by paired bootstrap resampling (Koehn 2004).
   *
   * @param difference the system's score less the baseline's
   * @param low the lower end of the difference's 95% interval
   * @param high its upper end
   * @param p the share of 1,000 resampled test sets on which the leader does not lead; one-sided
   */
  public record Comparison(double difference, double low, double high, double p) {
    /** One line, such as {@code difference = +1.20 95% interval = [+0.31, +2.05] p = 0.004}. */
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "difference = %+.2f 95%% interval = [%+.2f, %+.2f] p = %.3f",
          difference,
          low,
          high,
          p);
    }
  }

  /** Scores texts. Each list in {@code referenceSets} has one reference for each hypothesis. */
  public Score score(
      List<String> hypotheses, List<List<String>> referenceSets, Splitting splitting) {
    Splitting used = this == CHRF ? Splitting.SPACES : splitting;
    var sums = new long[statisticsSize()];
    count(hypotheses, referenceSets, splitting).forEach(counts -> add(sums, counts));
    return new Score(
        this, score(sums), signature(referenceSets.size(), used), measure().details(sums));
  }

  /** Tells whether two systems' scores on the same sentences differ by more than chance. */
  public Comparison compare(
      List<String> hypotheses,
      List<String> baseline,
      List<List<String>> referenceSets,
      Splitting splitting,
      long seed) {
    var drawn =
        new Bootstrap(
            measure(),
            count(hypotheses, referenceSets, splitting),
            count(baseline, referenceSets, splitting),
            seed);
    return new Comparison(
        drawn.difference(), drawn.quantile(0.025), drawn.quantile(0.975), drawn.p());
  }

  private List<int[]> count(
      List<String> hypotheses, List<List<String>> referenceSets, Splitting splitting) {
    for (List<String> set : referenceSets) {
      if (set.size() != hypotheses.size()) {
        throw new InputException(
            "there are " + hypotheses.size() + " hypotheses but " + set.size() + " references");
      }
    }
    Splitting used = this == CHRF ? Splitting.SPACES : splitting;
    var counts = new ArrayList<int[]>();
    for (int i = 0; i < hypotheses.size(); i++) {
      int line = i;
      var references = referenceSets.stream().map(set -> used.split(set.get(line))).toList();
      counts.add(statistics(used.split(hypotheses.get(i)), references));
    }
    return counts;
  }

  /** The score of summed {@link #statistics}. */
  public double score(long[] sums) {
    return measure().score(sums);
  }

  /** The length of {@link #statistics}. */
  public int statisticsSize() {
    return measure().size();
  }

  /** The counts for one sentence's words against the words of each of its references. */
  public int[] statistics(List<String> hypothesis, List<List<String>> references) {
    return against(references).apply(hypothesis);
  }

  /** {@link #statistics} for many candidates of one sentence. The function is thread-safe. */
  public Function<List<String>, int[]> against(List<List<String>> references) {
    if (references.isEmpty()) {
      throw new IllegalArgumentException("a sentence needs at least one reference");
    }
    return measure().against(references.stream().map(List::copyOf).toList());
  }

  /** Adds one sentence's statistics to the sums. */
  public static void add(long[] sums, int[] statistics) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += statistics[i];
    }
  }

  private Measure measure() {
    return switch (this) {
      case BLEU -> new Bleu();
      case CHRF -> new Chrf();
      case WER -> new ErrorRate(true);
      case PER -> new ErrorRate(false);
    };
  }

  private String signature(int references, Splitting splitting) {
    String words =
        switch (splitting) {
          case STANDARD -> "tok:13a";
          case SPACES -> "tok:none";
          case CHARACTERS -> "tok:char";
          case CHINESE -> "tok:zh";
        };
    String settings =
        switch (this) {
          case BLEU -> "eff:no|" + words + "|smooth:exp";
          case CHRF -> "eff:yes|nc:6|nw:0|space:no";
          case WER, PER -> words;
        };
    return "nrefs:" + references + "|case:mixed|" + settings;
  }
}
