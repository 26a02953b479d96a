package org.taiyaku;

import java.util.Optional;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.WordLink;
import org.taiyaku.smt.Alignment;

/**
 * A pair with its words linked.
 *
 * @param pair the two texts, with each word's offsets
 * @param alignment the links, which are none if a side is empty or overlong
 */
public record AlignedPair(SentencePair pair, Alignment alignment) {
  /**
   * The stretch of the target that translates a stretch of the source, or nothing if none of its
   * words has a link. {@link WordLink#project} gives the rule.
   */
  public Optional<Span> project(Span source) {
    return WordLink.project(source, pair, alignment.wordLinks());
  }
}
