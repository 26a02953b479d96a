package org.taiyaku;

import java.util.List;
import org.taiyaku.core.Finding;

/**
 * What a translation left out. A higher score means more likely untranslated, for a word and for
 * the whole, and scores compare across checks.
 *
 * @param source the source as it was given
 * @param translation the translation as it was given
 * @param status the verdict
 * @param score the score of the whole; by default, the probability that something is missing
 * @param words every source word, in order
 * @param findings what is wrong, and where
 * @param seenInTraining whether the model learned from this pair. The best and lexical scores then
 *     leave the pair out of account; the paper's scores cannot.
 */
public record Check(
    String source,
    String translation,
    Status status,
    double score,
    List<Word> words,
    List<Finding> findings,
    boolean seenInTraining) {
  /** The verdict on a translation. */
  public enum Status {
    /** The score is under the threshold. */
    OK,
    /** Something is probably missing. */
    OMISSION,
    /** The translation is empty, so every word is omitted. */
    UNTRANSLATED,
    /** A side is over the limit of length, and was not checked. */
    TOO_LONG
  }

  /**
   * A source word.
   *
   * @param text {@code source.substring(start, end)}
   * @param start its offset in the source, in UTF-16 units
   * @param end the offset after it
   * @param score how likely it is untranslated
   * @param omitted whether it is reported as left out
   */
  public record Word(String text, int start, int end, double score, boolean omitted) {}

  /** Copies the lists. */
  public Check {
    words = List.copyOf(words);
    findings = List.copyOf(findings);
  }

  /** The source words that the translation left out. */
  public List<String> omitted() {
    return words.stream().filter(Word::omitted).map(Word::text).toList();
  }
}
