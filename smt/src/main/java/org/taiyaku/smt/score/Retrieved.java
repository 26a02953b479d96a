package org.taiyaku.smt.score;

import static org.taiyaku.smt.memory.CommonWords.UNMATCHED;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.taiyaku.smt.memory.CommonWords;
import org.taiyaku.smt.model.Example;

/** An example, with the words that its source shares with the input. */
public final class Retrieved {
  public final Example example;

  /** The retrieval score, from 0 to 1. */
  public final double similarity;

  /** For each word of the example's source, the equal word of the input or {@code UNMATCHED}. */
  public final int[] partners;

  private final int inputLength;

  public Retrieved(int[] input, Example example, double score) {
    this.example = example;
    inputLength = input.length;
    similarity = Math.max(0, score);
    partners = CommonWords.of(example.source, input);
    var taken = new boolean[input.length];
    Arrays.stream(partners).filter(j -> j != UNMATCHED).forEach(j -> taken[j] = true);
    // Edit distance sees a word that moved as two edits, but its translation is still good.
    for (int k = 0; k < partners.length; k++) {
      for (int j = 0; j < input.length && partners[k] == UNMATCHED; j++) {
        if (!taken[j] && input[j] == example.source[k]) {
          partners[k] = j;
          taken[j] = true;
        }
      }
    }
  }

  /**
   * Whether the example is evidence for a place in its target, where -1 is the start and the length
   * the end. A correction of a part of the input must not make that part the whole translation.
   */
  boolean speaksFor(int i) {
    if (!example.isCorrection
        || example.source.length >= inputLength
        || (i >= 0 && i < example.target.length)) {
      return true;
    }
    return Bits.has(matchedInput(), i < 0 ? 0 : inputLength - 1);
  }

  /** Whether the example's source is the input but for one run of at most so many words. */
  boolean differsInOnePlace(int[] input, int most) {
    int[] stored = example.source;
    int shorter = Math.min(input.length, stored.length);
    int shared = 0;
    while (shared < shorter && input[shared] == stored[shared]) {
      shared++;
    }
    for (int back = 1;
        shared < shorter && input[input.length - back] == stored[stored.length - back];
        back++) {
      shared++;
    }
    return shared > 0 && Math.max(input.length, stored.length) - shared <= most;
  }

  /** Whether the example's target has a word that is linked to one that the input lacks. */
  boolean hasForALostWord(int word) {
    return IntStream.range(0, example.linkCount())
        .anyMatch(
            link ->
                example.target[example.linkTarget(link)] == word
                    && !isMatched(example.linkSource(link)));
  }

  /** The words of the input that have a partner. */
  long matchedInput() {
    return Arrays.stream(partners).filter(j -> j != UNMATCHED).mapToLong(Bits::of).sum();
  }

  public boolean isMatched(int position) {
    return partners[position] != UNMATCHED;
  }
}
