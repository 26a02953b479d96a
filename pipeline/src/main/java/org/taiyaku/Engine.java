package org.taiyaku;

import java.util.Locale;

/** A way to translate. */
public enum Engine {
  /** The attentional LSTM. */
  NEURAL,
  /** Repairs the translations of the closest stored examples. */
  EXAMPLE,
  /** Returns the closest stored example's translation unrepaired. */
  RETRIEVAL,
  /** Improves a word-for-word gloss, with the example engine's models. */
  GREEDY,
  /** Builds the translation word by word, with the example engine's models. */
  BEAM,
  /** Improves stored phrases put end to end, with the example engine's models. */
  SEEDED,
  /** Builds the translation out of the memory's phrases. */
  PHRASE;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
