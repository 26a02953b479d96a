package org.taiyaku;

import java.util.List;
import java.util.Optional;

/**
 * An engine's translation of one sentence, before it is written out.
 *
 * @param stored the memory's own text, if the words are exactly a stored translation's
 */
record Draft(
    List<String> words,
    double score,
    Translation.Status status,
    Optional<String> stored,
    List<String> explanation) {
  static List<String> wordsOf(List<Draft> sentences) {
    return sentences.stream().flatMap(draft -> draft.words.stream()).toList();
  }
}
