package org.taiyaku.check.completeness;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.rerank.learn.Peak;

/**
 * How long a sound translation is. The logarithm of its length over the expected one is logistic,
 * with a scale that narrows as the text grows. That density is log-concave, which is why a shorter
 * translation is always more suspect than a longer one.
 *
 * @param ratio the letters of translation for each letter of source
 * @param spread how freely the corpus is translated; 1 is usual
 * @param doubt how far the logarithm of the ratio may itself be off
 */
public record LengthNorm(double ratio, double spread, double doubt) {
  /** For two languages of which nothing is known. */
  public static final LengthNorm ANY = new LengthNorm(1, 1.1, 0.1);

  // The scale is √(BASE² + SCATTER / letters), and so many letters are added to either side.
  private static final double BASE = 0.06;
  private static final double SCATTER = 0.3;
  private static final double PADDING = 5;

  /** The scale between sentences that have nothing to do with each other. */
  private static final double UNRELATED = 0.3;

  // No language is further from another than this, so a file that says so is damaged throughout.
  private static final double MOST_LOG_RATIO = 0.45;
  private static final double LEAST_SPREAD = 0.75;
  private static final double MOST_SPREAD = 1.5;

  /** {@link #ANY} counts for this many pairs in the ratio, and for more in the spread. */
  private static final double PRIOR_PAIRS = 2;

  private static final double SPREAD_PRIOR_PAIRS = 30;
  private static final double PEAK_WIDTH = 0.1;

  /** Learns from pairs of which up to half may be cut short, or padded. */
  public static LengthNorm learn(List<SentencePair> pairs) {
    List<double[]> lengths =
        pairs.stream()
            .filter(pair -> !pair.source().text().equals(pair.target().text()))
            .map(pair -> new double[] {letters(pair.source()), letters(pair.target())})
            .toList();
    int count = lengths.size();
    double[] logRatios = lengths.stream().mapToDouble(l -> Math.log(l[1] / l[0])).toArray();
    double trust = count / (count + PRIOR_PAIRS);
    double peak = Peak.of(logRatios, PEAK_WIDTH * (1 + 3 / Math.sqrt(count + 1.0)));
    double ratio = Math.exp(Math.max(-MOST_LOG_RATIO, Math.min(MOST_LOG_RATIO, trust * peak)));
    var unit = new LengthNorm(ratio, 1, 0);
    double[] deviations =
        lengths.stream()
            .mapToDouble(l -> deviation(ratio * l[0], l[1]) / unit.scale(ratio * l[0]))
            .toArray();
    // Damage widens one side of the peak, so the other is believed.
    double narrower = Math.min(halfSpread(deviations, 1), halfSpread(deviations, -1));
    double spread = ANY.spread + (narrower - ANY.spread) * count / (count + SPREAD_PRIOR_PAIRS);
    return new LengthNorm(
        ratio,
        Math.max(LEAST_SPREAD, Math.min(MOST_SPREAD, spread)),
        ANY.doubt * Math.sqrt(1 - trust));
  }

  /** The logistic scale that puts seven in ten of one side's deviations where they are. */
  private static double halfSpread(double[] deviations, int side) {
    double[] half =
        Arrays.stream(deviations).map(x -> side * x).filter(x -> x > 0).sorted().toArray();
    return half.length == 0 ? ANY.spread : half[7 * half.length / 10] / Math.log(0.85 / 0.15);
  }

  /** The length of a text, without its spaces, in Latin letters. */
  public static double letters(Sentence text) {
    return text.words().stream().mapToDouble(LengthNorm::letters).sum();
  }

  static double letters(String word) {
    double letters = 0;
    for (int at = 0; at < word.length(); at = word.offsetByCodePoints(at, 1)) {
      letters += letters(word.codePointAt(at));
    }
    return letters;
  }

  /** A character counts for more if it is a word or a syllable, or leaves its vowel unwritten. */
  private static double letters(int character) {
    return character < 0x590
        ? 1
        : switch (Character.UnicodeScript.of(character)) {
          case HAN -> 3;
          case HANGUL, ETHIOPIC -> 2;
          case HIRAGANA, KATAKANA -> 1.4;
          case ARABIC, HEBREW -> 1.2;
          default -> 1;
        };
  }

  private static double deviation(double expected, double actual) {
    return Math.log((actual + PADDING) / (expected + PADDING));
  }

  /** The scale for a text that should have about so many letters. */
  double scale(double letters) {
    return Math.sqrt(
        spread * spread * (BASE * BASE + SCATTER / (letters + PADDING)) + doubt * doubt);
  }

  /** The log-density of a length, where another is expected. */
  static double logDensity(double expected, double actual, double scale) {
    double z = Math.abs(deviation(expected, actual)) / scale;
    return -z - 2 * Math.log1p(Math.exp(-z)) - Math.log(scale);
  }

  /** log P(lengths | unrelated texts) − log P(lengths | a translation). */
  public double unrelated(double sourceLetters, double targetLetters) {
    double expected = ratio * sourceLetters;
    double scale = scale(expected);
    return logDensity(expected, targetLetters, Math.max(UNRELATED, scale))
        - logDensity(expected, targetLetters, scale);
  }

  /** Writes the three numbers. */
  public void write(ModelFile.Output out) {
    out.writeDouble(ratio);
    out.writeDouble(spread);
    out.writeDouble(doubt);
  }

  /** Reads what {@link #write} wrote. */
  public static LengthNorm read(ModelFile.Input in) {
    var norm = new LengthNorm(in.readDouble(), in.readDouble(), in.readDouble());
    in.require(
        norm.ratio > 0.1
            && norm.ratio < 10
            && norm.spread > 0.1
            && norm.spread < 10
            && Math.abs(norm.doubt) < 1,
        "impossible lengths");
    return norm;
  }
}
