package org.taiyaku;

import java.util.List;
import org.taiyaku.core.Filler;

/**
 * A text's translation.
 *
 * @param source the text as it was given
 * @param nBest at least one translation, the best first
 * @param engine what translated it
 * @param status how it came about
 * @param warnings what a reader should know: a repair, a lost number or negation, a low confidence
 * @param explanation for the statistical engines, the example and the steps taken, line by line
 * @param confidence the chance, from 0 to 1, that the translation is close to a person's. It is 1
 *     for one from the memory, and that of the weakest sentence for several.
 * @param matchPercent how like the source the closest stored one is, from 0 to 100; 0 if the engine
 *     did not learn from the memory
 * @param unknownWords the source's words that the model never saw
 */
public record Translation(
    String source,
    List<Alternative> nBest,
    Engine engine,
    Status status,
    List<String> warnings,
    List<String> explanation,
    double confidence,
    int matchPercent,
    List<String> unknownWords) {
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
    FALLBACK,
    /** The confidence is below the least that was asked for, so the translation is empty. */
    WITHHELD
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
    unknownWords = List.copyOf(unknownWords);
  }

  /** The best translation. */
  public String text() {
    return nBest.get(0).text();
  }

  /** The best translation, with what a {@link Filler} shows its reviewer. */
  public Filler.Draft draft() {
    String origin = status == Status.EXACT_MATCH ? Filler.Draft.MEMORY : engine.toString();
    return new Filler.Draft(text(), confidence, matchPercent, origin);
  }

  @Override
  public String toString() {
    return text();
  }
}
