package org.taiyaku.core;

import java.util.List;

/** A translation of one sentence, with what the model thought of it. */
public final class Hypothesis {
  private final List<String> words;
  private final double logProbability;
  private final double[] wordLogProbabilities;
  private final double[] attention;
  private final boolean truncated;

  /**
   * Describes a translation.
   *
   * @param logProbability log p(translation | source), the end of the sentence included
   * @param wordLogProbabilities for each word, its log-probability given the source and the words
   *     before it
   * @param attention for each source word, the attention it received over all decoding steps
   * @param truncated whether the search stopped it at the length cap
   */
  public Hypothesis(
      List<String> words,
      double logProbability,
      double[] wordLogProbabilities,
      double[] attention,
      boolean truncated) {
    if (words.size() != wordLogProbabilities.length) {
      throw new IllegalArgumentException("each word needs one log-probability");
    }
    this.words = List.copyOf(words);
    this.logProbability = logProbability;
    this.wordLogProbabilities = wordLogProbabilities.clone();
    this.attention = attention.clone();
    this.truncated = truncated;
  }

  /** The words of the translation. */
  public List<String> words() {
    return words;
  }

  /** log p(translation | source), in nats. */
  public double logProbability() {
    return logProbability;
  }

  /** For each word of the translation, its log-probability. */
  public double[] wordLogProbabilities() {
    return wordLogProbabilities.clone();
  }

  /** For each source word j, {@code Σ_i α_ij}. */
  public double[] attention() {
    return attention.clone();
  }

  /** Whether the search stopped this translation at the length cap. */
  public boolean truncated() {
    return truncated;
  }

  @Override
  public String toString() {
    return String.join(" ", words) + " (" + logProbability + ")";
  }
}
