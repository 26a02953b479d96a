package org.taiyaku.confidence;

/**
 * Something that can be seen of a translation with no reference at hand. Each has a weight in three
 * logistic models, one for each {@link Basis}. The weights are what {@code ConfidenceFit} in the
 * benchmarks prints for the development data that docs/benchmarks.md names.
 */
public enum Signal {
  /** Always 1. */
  BIAS(-3.7, 3.8, 1.6),
  /** The share of the source's letters that are in words which the model never saw. */
  UNKNOWN(-2.9, -0.6, 0),
  /**
   * The mean, over the source's words, of the aligner's confidence in each known one's best link.
   */
  LINKED(4.1, 0, 0),
  /** The score of the closest stored pair. */
  MATCH(1.4, 0, 0),
  /** The share of the source's trigrams that the closest stored pairs have. */
  FAMILIAR_SOURCE(1.8, 0, 0),
  /** The share of the translation's trigrams that those pairs' translations have. */
  FAMILIAR_TRANSLATION(0.7, 0, 0),
  /** The share of the source's letters that are in words which the translation merely repeats. */
  COPIED(0.3, -4.4, -3.1),
  /** How far the two sides differ in their number of words: {@code |log((I + 2) / (J + 2))|}. */
  LENGTH_GAP(0, -2.1, -5.5),
  /** The network's mean log-probability of a word. */
  LOG_PROBABILITY(0, 3.8, 0);

  /** What an estimate rests on. */
  public enum Basis {
    /** The corpus that the engine learned from. */
    MEMORY,
    /** The network's own probabilities. */
    NETWORK,
    /** The two texts alone, for an engine that gives no probabilities. */
    SURFACE
  }

  private final double byMemory;
  private final double byNetwork;
  private final double bySurface;

  Signal(double byMemory, double byNetwork, double bySurface) {
    this.byMemory = byMemory;
    this.byNetwork = byNetwork;
    this.bySurface = bySurface;
  }

  /** What a unit of this signal adds to the log-odds. */
  public double weight(Basis basis) {
    return switch (basis) {
      case MEMORY -> byMemory;
      case NETWORK -> byNetwork;
      case SURFACE -> bySurface;
    };
  }
}
