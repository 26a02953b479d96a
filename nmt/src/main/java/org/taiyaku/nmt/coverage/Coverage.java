package org.taiyaku.nmt.coverage;

import java.util.Locale;

/** What attention remembers of the source words that it has already attended to. */
public enum Coverage {
  /** Nothing but what the decoder's state holds. */
  NONE,
  /** Each word's attention so far, divided by a learned fertility (Tu et al. 2016). */
  LINGUISTIC,
  /** A small LSTM for each word, fed with its attention and the output (Mi et al. 2016). */
  NEURAL;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
