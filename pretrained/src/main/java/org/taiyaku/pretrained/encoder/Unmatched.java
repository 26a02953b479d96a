package org.taiyaku.pretrained.encoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.tensor.Kernels;

/**
 * The evidence that one side of a pair says what the other does not. On the source it points to an
 * omission, and on the translation to an addition.
 */
public final class Unmatched {
  /** What is known of one word. "Near" is the mean over five words with this in the middle. */
  public enum WordFeature {
    /** Its closeness to the closest word of the other side. */
    BEST_MATCH,
    /** The summed strength of its links, up to 1. */
    LINKED,
    /** How far it falls short of being the first choice of any word of the other side. */
    OUTBID,
    BEST_MATCH_NEAR,
    LINKED_NEAR,
    OUTBID_NEAR,
    /** The mean best match of the whole side, which is low in a free translation. */
    BEST_MATCH_OVERALL,
    /** The logarithm of its length. */
    LENGTH
  }

  /** What is known of the whole side. */
  public enum SideFeature {
    /** The logarithm of one less the cosine of the two whole texts. */
    DISTANCE,
    /** The logarithm of the ratio of this side's length to the other's. */
    LENGTH_RATIO,
    /** The same, or 0 if this side is the shorter. */
    EXCESS_LENGTH,
    /** The logarithm of the most content that five words in a row are expected to have lost. */
    WORST_STRETCH,
    /** The most content in one word that has neither a link nor a close match. */
    WORST_WORD,
    /** By how much more this side repeats its own pairs of words than the other does. */
    REPETITION
  }

  private static final int REACH = 2;
  private static final double CLOSE_MATCH = 0.7;
  // What a punctuation mark counts for in a mean, beside a word's 1.
  private static final double MARK_WEIGHT = 0.1;

  private final EncodedText text;
  private final EncodedText other;
  private final int size;
  private final boolean[] content;
  private final double[] bestMatch;
  private final double[] linked;
  private final double[] outbid;
  private final double overall;

  /** Takes links whose source is {@code text}. */
  public Unmatched(EncodedText text, EncodedText other, SoftLinks links) {
    this.text = text;
    this.other = other;
    size = links.sources();
    content = new boolean[size];
    bestMatch = new double[size];
    linked = new double[size];
    outbid = new double[size];
    Arrays.fill(bestMatch, Double.NEGATIVE_INFINITY);
    Arrays.fill(outbid, Double.POSITIVE_INFINITY);
    for (int i = 0; i < links.targets(); i++) {
      int column = i;
      double firstChoice = greatest(j -> links.closeness(j, column));
      for (int j = 0; j < size; j++) {
        bestMatch[j] = Math.max(bestMatch[j], links.closeness(j, i));
        linked[j] = Math.min(1, linked[j] + links.strength(j, i));
        outbid[j] = Math.min(outbid[j], firstChoice - links.closeness(j, i));
      }
    }
    for (int j = 0; j < size; j++) {
      content[j] = isContent(text.sentence().word(j));
    }
    overall = mean(bestMatch, 0, size);
  }

  /** Scores the words, and then the side with the help of their scores. */
  public Completeness.Side score(
      Coefficients<WordFeature> ofWords, Coefficients<SideFeature> ofSide) {
    double[] words = wordScores(ofWords);
    return new Completeness.Side(
        ofSide.probability(feature -> value(feature, words)), words, content);
  }

  /** For each word, the chance that the other side lacks it. */
  public double[] wordScores(Coefficients<WordFeature> coefficients) {
    return IntStream.range(0, size)
        .mapToDouble(j -> coefficients.probability(feature -> value(feature, j)))
        .toArray();
  }

  /** Whether a word has a letter or a digit. */
  public static boolean isContent(String word) {
    return word.codePoints().anyMatch(Character::isLetterOrDigit);
  }

  /** A feature of word j. */
  public double value(WordFeature feature, int j) {
    return switch (feature) {
      case BEST_MATCH -> bestMatch[j];
      case LINKED -> linked[j];
      case OUTBID -> outbid[j];
      case BEST_MATCH_NEAR -> mean(bestMatch, j - REACH, j + REACH + 1);
      case LINKED_NEAR -> mean(linked, j - REACH, j + REACH + 1);
      case OUTBID_NEAR -> mean(outbid, j - REACH, j + REACH + 1);
      case BEST_MATCH_OVERALL -> overall;
      case LENGTH -> Math.log(length(text.sentence().word(j)));
    };
  }

  /** A feature of the side. The small constants keep logarithms and ratios steady near 0. */
  public double value(SideFeature feature, double[] wordScores) {
    return switch (feature) {
      case DISTANCE -> Math.log(1.02 - Kernels.best().dot(text.whole(), other.whole()));
      case LENGTH_RATIO -> Math.log((length(text.sentence()) + 5) / (length(other.sentence()) + 5));
      case EXCESS_LENGTH -> Math.max(0, value(SideFeature.LENGTH_RATIO, wordScores));
      case WORST_STRETCH ->
          Math.log(
              0.05 + greatest(j -> sum(j - REACH, j + REACH + 1, k -> wordScores[k] * mass(k))));
      case WORST_WORD ->
          greatest(j -> Math.max(0, CLOSE_MATCH - bestMatch[j]) * (1 - linked[j]) * mass(j));
      case REPETITION -> Math.max(0, repetition(text.sentence()) - repetition(other.sentence()));
    };
  }

  /** How much a word is likely to say: long words say more than short ones, and marks nothing. */
  private double mass(int j) {
    return content[j] ? Math.sqrt(length(text.sentence().word(j))) : 0;
  }

  private double greatest(IntToDoubleFunction value) {
    return IntStream.range(0, size).mapToDouble(value).max().orElseThrow();
  }

  private double sum(int from, int to, IntToDoubleFunction value) {
    double sum = 0;
    for (int j = Math.max(0, from); j < Math.min(size, to); j++) {
      sum += value.applyAsDouble(j);
    }
    return sum;
  }

  private double mean(double[] values, int from, int to) {
    IntToDoubleFunction weight = j -> content[j] ? 1 : MARK_WEIGHT;
    return sum(from, to, j -> weight.applyAsDouble(j) * values[j]) / sum(from, to, weight);
  }

  private static double length(Sentence sentence) {
    return sentence.words().stream().mapToDouble(Unmatched::length).sum();
  }

  /** In letters, or what an alphabet would need for the same. */
  private static double length(String word) {
    return word.codePoints()
        .mapToDouble(
            c ->
                switch (Character.UnicodeScript.of(c)) {
                  case HAN -> 3;
                  case HANGUL, ETHIOPIC -> 2;
                  default -> 1;
                })
        .sum();
  }

  private static double repetition(Sentence sentence) {
    List<String> words =
        sentence.words().stream()
            .filter(Unmatched::isContent)
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    var pairs = new ArrayList<List<String>>();
    for (int j = 1; j < words.size(); j++) {
      pairs.add(words.subList(j - 1, j + 1));
    }
    return (pairs.size() - new HashSet<>(pairs).size()) / (pairs.size() + 2.0);
  }
}
