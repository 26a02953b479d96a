package org.taiyaku.core;

/** Input that cannot be used. The message is one line, fit to show to a user. */
public final class InputException extends RuntimeException {
  private static final int HEAD = 700;
  private static final int TAIL = 200;

  /** A fault in the input as a whole. */
  public InputException(String message) {
    super(fitted(message));
  }

  /** A fault that a library call found. */
  public InputException(String message, Throwable cause) {
    super(fitted(message), cause);
  }

  /** A fault at one line of a file, counted from 1. */
  public InputException(String file, long line, String problem) {
    this(file + ":" + line + ": " + problem);
  }

  /** Messages quote their input, which may be huge or hold line breaks. */
  private static String fitted(String message) {
    String line = message.replaceAll("[\r\n]+", " ");
    return line.length() <= HEAD + TAIL
        ? line
        : line.substring(0, HEAD) + " ... " + line.substring(line.length() - TAIL);
  }
}
