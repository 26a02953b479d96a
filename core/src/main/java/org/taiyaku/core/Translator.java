package org.taiyaku.core;

import java.util.List;

/** An engine that translates one way and can score any translation. Sentences are word lists. */
public interface Translator {
  /** For each source, at least one and at most {@code beam} translations, the likeliest first. */
  List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers);

  /** Forced decoding: scores each target, which may be empty, as a translation of its source. */
  List<Hypothesis> score(List<List<String>> sources, List<List<String>> targets, Workers workers);
}
