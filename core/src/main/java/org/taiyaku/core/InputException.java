package org.taiyaku.core;

/** Input that cannot be used. The message is one line, fit to show to a user. */
public final class InputException extends RuntimeException {
  /** A fault in the input as a whole. */
  public InputException(String message) {
    super(message);
  }

  /** A fault that a library call found. */
  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A fault at one line of a file, counted from 1. */
  public InputException(String file, long line, String problem) {
    super(file + ":" + line + ": " + problem);
  }
}
