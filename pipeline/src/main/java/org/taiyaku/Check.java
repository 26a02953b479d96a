package org.taiyaku;

import java.util.List;
import org.taiyaku.core.Finding;

/**
 * What is wrong with a translation. A higher score means more likely untranslated, for a word and
 * for the whole, and scores compare across checks. To gate on a check, ask whether it {@link
 * #passed}.
 *
 * @param source the source as it was given
 * @param translation the translation as it was given
 * @param status the verdict
 * @param score the score of the whole; by default, the probability that something is missing
 * @param additionScore the probability that the translation says what the source does not
 * @param words every source word, in order
 * @param findings what is wrong and where, the surest first
 * @param seenInTraining whether the model learned from this pair. The best and lexical scores then
 *     leave the pair out of account; the paper's scores cannot.
 */
public record Check(
    String source,
    String translation,
    Status status,
    double score,
    double additionScore,
    List<Word> words,
    List<Finding> findings,
    boolean seenInTraining) {
  /** The verdict on a translation. */
  public enum Status {
    /** The translation was judged, and nothing was found. */
    OK,
    /** Some of the source is probably left untranslated. */
    OMISSION,
    /** The translation is empty, so every word is omitted. */
    UNTRANSLATED,
    /** A side is over the limit of length, and was not checked. */
    TOO_LONG,
    /** There are findings, but no omission. */
    FAULTY,
    /** Nothing was found, but too little is known of these words to vouch for them. */
    UNJUDGED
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

  /** Whether the translation was judged, and nothing was found. */
  public boolean passed() {
    return status == Status.OK;
  }

  /** The source words that the translation left out. Of a pair too long to check, all may be. */
  public List<String> omitted() {
    return words.stream()
        .filter(word -> word.omitted || status == Status.TOO_LONG)
        .map(Word::text)
        .toList();
  }
}
