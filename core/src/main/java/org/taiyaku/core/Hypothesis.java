package org.taiyaku.core;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A translation of one sentence, with what the engine thought of it. Instances are immutable. */
public final class Hypothesis {
  private static final double[] NO_ATTENTION = {};

  private final List<String> words;
  private final double logProbability;
  private final double[] wordLogProbabilities;
  private final double[] attention;
  private final boolean truncated;
  private final Extras extras;

  /** Where a translation came from. */
  public enum Origin {
    /** The engine's search. */
    SEARCH,
    /** The memory, which holds this very source. */
    MEMORY,
    /** A second engine, because the first one's translation was in doubt. */
    FALLBACK
  }

  /** What only some engines give. */
  private record Extras(
      double score,
      @Nullable String text,
      List<Integer> links,
      Origin origin,
      List<String> explanation) {}

  /**
   * Describes a translation.
   *
   * @param logProbability log p(translation | source), the end of the sentence included
   * @param wordLogProbabilities for each word, its log-probability given the source and the words
   *     before it
   * @param attention for each source word, the attention it received over all decoding steps; empty
   *     if the engine has none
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
    this.extras = new Extras(logProbability, null, List.of(), Origin.SEARCH, List.of());
  }

  private Hypothesis(Hypothesis plain, Extras extras) {
    this.words = plain.words;
    this.logProbability = plain.logProbability;
    this.wordLogProbabilities = plain.wordLogProbabilities;
    this.attention = plain.attention;
    this.truncated = plain.truncated;
    this.extras = extras;
  }

  /**
   * A translation of which the engine knows only a score, which is higher for a better one. Its
   * words' log-probabilities are zero.
   */
  public static Hypothesis of(List<String> words, double score) {
    return new Hypothesis(words, score, new double[words.size()], NO_ATTENTION, false);
  }

  /** The same, for an engine that writes its own text. */
  public static Hypothesis of(Sentence translation, double score) {
    return of(translation.words(), score).withText(translation.text());
  }

  /** Gives the words as the engine spaces them. */
  public Hypothesis withText(String text) {
    return new Hypothesis(
        this, new Extras(extras.score, text, extras.links, extras.origin, extras.explanation));
  }

  /** The same translation with its words written another way, such as in capitals. */
  public Hypothesis respelled(Sentence written) {
    return withWords(written.words()).withText(written.text());
  }

  /** The same translation with each word in another form, and no text of its own. */
  public Hypothesis withWords(List<String> others) {
    var plain = new Hypothesis(others, logProbability, wordLogProbabilities, attention, truncated);
    return new Hypothesis(
        plain, new Extras(extras.score, null, extras.links, extras.origin, extras.explanation));
  }

  /** Gives, for each word, the place of the source word that it translates, or −1. */
  public Hypothesis withLinks(List<Integer> links) {
    if (links.size() != words.size()) {
      throw new IllegalArgumentException("each word needs one link");
    }
    return new Hypothesis(
        this,
        new Extras(
            extras.score, extras.text, List.copyOf(links), extras.origin, extras.explanation));
  }

  /** Gives the score that ranks it, where that is not the log-probability. */
  public Hypothesis withScore(double score) {
    return new Hypothesis(
        this, new Extras(score, extras.text, extras.links, extras.origin, extras.explanation));
  }

  /** Says where it came from. */
  public Hypothesis withOrigin(Origin origin) {
    return new Hypothesis(
        this, new Extras(extras.score, extras.text, extras.links, origin, extras.explanation));
  }

  /** Gives lines that tell a person how the translation came about. */
  public Hypothesis withExplanation(List<String> lines) {
    return new Hypothesis(
        this,
        new Extras(extras.score, extras.text, extras.links, extras.origin, List.copyOf(lines)));
  }

  /** The words of the translation. */
  public List<String> words() {
    return words;
  }

  /** The translation as text, if the engine spaces its own words. */
  public Optional<String> text() {
    return Optional.ofNullable(extras.text);
  }

  /** The words in their {@link #text}; or else with a space between them. */
  public Sentence sentence() {
    String text = extras.text;
    var bounds = new int[2 * words.size()];
    for (int i = 0; text != null && i < words.size(); i++) {
      bounds[2 * i] = text.indexOf(words.get(i), i == 0 ? 0 : bounds[2 * i - 1]);
      bounds[2 * i + 1] = bounds[2 * i] + words.get(i).length();
      text = bounds[2 * i] < 0 ? null : text;
    }
    return text == null ? Sentence.ofWords(words) : new Sentence(text, bounds);
  }

  /** What ranks it among the translations of its source, in nats. Higher is better. */
  public double score() {
    return extras.score;
  }

  /** log p(translation | source), in nats; or the score of an engine that has no probabilities. */
  public double logProbability() {
    return logProbability;
  }

  /** For each word of the translation, its log-probability. */
  public double[] wordLogProbabilities() {
    return wordLogProbabilities.clone();
  }

  /** For each source word j, {@code Σ_i α_ij}. Empty if the engine has no attention. */
  public double[] attention() {
    return attention.clone();
  }

  /** For each word, the source word that it translates, or −1. Empty if the engine does not say. */
  public List<Integer> links() {
    return extras.links;
  }

  /** Whether the search stopped this translation at the length cap. */
  public boolean truncated() {
    return truncated;
  }

  /** Where it came from. */
  public Origin origin() {
    return extras.origin;
  }

  /** How the translation came about, if the engine says. */
  public List<String> explanation() {
    return extras.explanation;
  }

  @Override
  public String toString() {
    return String.join(" ", words) + " (" + logProbability + ")";
  }
}
