package org.taiyaku.translating;

import java.util.List;
import java.util.Optional;
import org.taiyaku.Translation;

/**
 * An engine's translation of one sentence, before it is written out.
 *
 * @param stored the memory's own text, if the words are exactly a stored translation's
 */
public record Draft(
    List<String> words,
    double score,
    Translation.Status status,
    Optional<String> stored,
    List<String> explanation) {
  public Draft asFallback() {
    return new Draft(words, score, Translation.Status.FALLBACK, stored, explanation);
  }

  /** The words at the head of each n-best list. */
  public static List<List<String>> bestOf(List<List<Draft>> lists) {
    return lists.stream().map(list -> list.get(0).words).toList();
  }

  public static List<String> wordsOf(List<Draft> sentences) {
    return sentences.stream().flatMap(draft -> draft.words.stream()).toList();
  }
}
