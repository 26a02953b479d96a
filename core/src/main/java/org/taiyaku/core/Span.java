package org.taiyaku.core;

/**
 * A stretch of a text, in UTF-16 units.
 *
 * @param start the offset of its first character
 * @param end the offset after its last
 */
public record Span(int start, int end) {
  /** Checks the order. */
  public Span {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("not a span: " + start + " to " + end);
    }
  }

  /** The part of a text that this span covers. */
  public String in(String text) {
    return text.substring(start, end);
  }
}
