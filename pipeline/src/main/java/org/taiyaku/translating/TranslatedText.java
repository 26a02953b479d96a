package org.taiyaku.translating;

import java.util.List;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.core.Hypothesis;

/**
 * What became of one text.
 *
 * @param nBest its translations, the best first; none if it is blank or was refused
 * @param sentences the best translation of each of its sentences
 * @param estimates the signals of each sentence that was not taken from the memory
 * @param warnings what a reader should know, or why the text was refused
 */
public record TranslatedText(
    List<Written> nBest,
    List<Hypothesis> sentences,
    List<Estimate> estimates,
    List<String> warnings) {
  /**
   * A translation of the whole text.
   *
   * @param text as the user gets it
   * @param score the sum of its sentences' scores
   */
  public record Written(String text, double score) {}

  static TranslatedText untranslated(List<String> warnings) {
    return new TranslatedText(List.of(), List.of(), List.of(), warnings);
  }
}
