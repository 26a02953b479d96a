package org.taiyaku.pretrained.pieces;

import java.util.stream.IntStream;

/** A text that has been rewritten, and knows where each character came from in the original. */
public final class TracedText {
  private final String text;
  private final int[] starts;
  private final int[] ends;

  private TracedText(String text, int[] starts, int[] ends) {
    this.text = text;
    this.starts = starts;
    this.ends = ends;
  }

  /** An original. */
  public static TracedText of(String text) {
    return new TracedText(
        text,
        IntStream.range(0, text.length()).toArray(),
        IntStream.rangeClosed(1, text.length()).toArray());
  }

  /** The text as it now reads. */
  public String text() {
    return text;
  }

  /** The piece with this id that covers the characters {@code from} to {@code to}, exclusive. */
  public TextPiece piece(int id, int from, int to) {
    return new TextPiece(id, starts[from], ends[to - 1]);
  }

  /** Starts a new text, to be written from the parts of this one. */
  public Rewriter rewrite() {
    return new Rewriter();
  }

  /** Writes a new text from left to right. Ranges are those of the text that it rewrites. */
  public final class Rewriter {
    private final StringBuilder written = new StringBuilder();
    private final IntStream.Builder newStarts = IntStream.builder();
    private final IntStream.Builder newEnds = IntStream.builder();

    private Rewriter() {}

    /** Writes a range as it is. */
    public Rewriter keep(int from, int to) {
      for (int at = from; at < to; at++) {
        add(text.charAt(at), starts[at], ends[at]);
      }
      return this;
    }

    /** Writes {@code replacement} for a range. For an empty one, it goes before a character. */
    public Rewriter replace(int from, int to, String replacement) {
      for (int at = 0; at < replacement.length(); at++) {
        add(replacement.charAt(at), starts[from], to == from ? starts[from] : ends[to - 1]);
      }
      return this;
    }

    /** What was written. */
    public TracedText done() {
      return new TracedText(
          written.toString(), newStarts.build().toArray(), newEnds.build().toArray());
    }

    private void add(char character, int start, int end) {
      written.append(character);
      newStarts.add(start);
      newEnds.add(end);
    }
  }
}
