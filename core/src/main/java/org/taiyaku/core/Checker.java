package org.taiyaku.core;

import java.util.List;

/** Looks for one kind of fault in a translation. Checkers are immutable and safe to share. */
@FunctionalInterface
public interface Checker {
  /**
   * The faults of a segment, or none. Neither side is blank, and either may be of any length.
   *
   * @param words the segment's two texts, with their words marked
   */
  List<Finding> check(Segment segment, SentencePair words);
}
