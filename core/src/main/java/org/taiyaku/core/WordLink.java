package org.taiyaku.core;

import java.util.List;
import java.util.Optional;

/**
 * A source word and a target word that translate each other, at least in part. {@link
 * Sentence#start} and {@link Sentence#end} give their offsets in the text.
 *
 * @param source the source word, from 0
 * @param target the target word, from 0
 * @param confidence how likely the aligner holds the link to be, from 0 to 1
 */
public record WordLink(int source, int target, double confidence) {
  // What a word of the span's translation is worth, against -1 for a word that translates another.
  private static final int WORTH = 2;

  /** Checks the ranges. */
  public WordLink {
    if (source < 0 || target < 0 || !(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException(
          "not a link: " + source + "-" + target + " with confidence " + confidence);
    }
  }

  /**
   * The stretch of the target that translates a stretch of the source: the run of words with the
   * most links into the span and the fewest out of it. So "not" gives all of "ne va pas", but one
   * stray link does not stretch the result across the sentence.
   *
   * @param span offsets in the source's text; a word counts if the span has any part of it
   * @return offsets in the target's text, or nothing if no word of the span has a link
   */
  public static Optional<Span> project(Span span, SentencePair pair, List<WordLink> links) {
    Sentence source = pair.source();
    Sentence target = pair.target();
    var worth = new int[target.size()];
    for (WordLink link : links) {
      boolean inside =
          Math.max(span.start(), source.start(link.source))
              < Math.min(span.end(), source.end(link.source));
      worth[link.target] = inside || worth[link.target] == WORTH ? WORTH : -1;
    }
    Optional<Span> best = Optional.empty();
    int bestSum = 0;
    for (int i = 0, first = 0, sum = 0; i < worth.length; i++) {
      if (sum <= 0) {
        first = i;
        sum = 0;
      }
      sum += worth[i];
      if (sum > bestSum) {
        bestSum = sum;
        best = Optional.of(new Span(target.start(first), target.end(i)));
      }
    }
    return best;
  }
}
