package org.taiyaku;

import java.util.List;

/**
 * A text's translation.
 *
 * @param source the text as it was given
 * @param nBest at least one translation, the best first
 * @param engine what translated it
 * @param status how it came about
 * @param warnings what a reader should know: a length cap reached, or placeholders changed
 * @param explanation for the statistical engines, the example and the steps taken, line by line
 */
public record Translation(
    String source,
    List<Alternative> nBest,
    Engine engine,
    Status status,
    List<String> warnings,
    List<String> explanation) {
  /** How a translation came about. */
  public enum Status {
    /** The engine translated the text. */
    TRANSLATED,
    /** The memory holds this text, and its translation is returned as stored. */
    EXACT_MATCH,
    /** The engine reached its length cap, so the end may be missing. */
    TRUNCATED,
    /** The text is blank, and so is the translation. */
    BLANK,
    /** A sentence is over the limit of length. The translation is empty, and a warning says why. */
    REFUSED,
    /**
     * The neural translation of a sentence probably left something out, so the statistical one
     * stands in its place.
     */
    FALLBACK
  }

  /**
   * One possible translation.
   *
   * @param text the translation
   * @param score higher is better; it compares only with the others for the same source
   */
  public record Alternative(String text, double score) {}

  /** Copies the lists. */
  public Translation {
    nBest = List.copyOf(nBest);
    warnings = List.copyOf(warnings);
    explanation = List.copyOf(explanation);
  }

  /** The best translation. */
  public String text() {
    return nBest.get(0).text();
  }

  @Override
  public String toString() {
    return text();
  }
}
