package org.taiyaku.core;

import org.jspecify.annotations.Nullable;

/**
 * Input that cannot be used. The message is one line, fit to show to a user, and starts with the
 * location if there is one. It names no option, so an app can add its own advice by {@link #kind}.
 */
public final class InputException extends RuntimeException {
  private static final int HEAD = 700;
  private static final int TAIL = 200;

  /** What is wrong, in terms of what would put it right. */
  public enum Kind {
    /** The input breaks the rules of its format, or lacks what the task needs. */
    INVALID,
    /** The bytes are not text in the encoding that was chosen for them. */
    ENCODING,
    /** The source and target languages must be chosen, or chosen otherwise. */
    LANGUAGE_CHOICE,
    /** The source and target columns of a table must be chosen. */
    COLUMN_CHOICE,
    /** Two documents do not match block for block, so their sentences must be paired first. */
    UNPAIRED,
    /** The input is in another language than the model. */
    WRONG_LANGUAGE,
    /** The input is past a stated limit. */
    LIMIT,
    /** Files of this kind cannot be used for the task, or need a plug-in. */
    UNSUPPORTED,
    /** The output holds work that replacing it would lose. */
    WOULD_LOSE_WORK,
    /** The model was trained without a part that the task needs. */
    MISSING_PART,
    /** The file is no model, or has been cut short or altered. */
    DAMAGED_MODEL,
    /** The model was saved by a later release. */
    NEWER_MODEL
  }

  private final Kind kind;
  private final String file;
  private final long line;

  /** A fault at a line of a file. The file may be empty and the line 0, where there is none. */
  public InputException(
      Kind kind, String file, long line, String problem, @Nullable Throwable cause) {
    super(fitted(located(file, line, problem)));
    if (cause != null) {
      initCause(cause);
    }
    this.kind = kind;
    this.file = file;
    this.line = line;
  }

  /** The same, where no library call found the fault. */
  public InputException(Kind kind, String file, long line, String problem) {
    this(kind, file, line, problem, null);
  }

  /** A fault in a file as a whole. */
  public InputException(Kind kind, String file, String problem) {
    this(kind, file, 0, problem);
  }

  /** A fault that lies in no file. */
  public InputException(Kind kind, String message) {
    this(kind, "", 0, message);
  }

  /** Invalid input at one line of a file, counted from 1. */
  public InputException(String file, long line, String problem) {
    this(Kind.INVALID, file, line, problem);
  }

  /** Invalid input that lies in no file. */
  public InputException(String message) {
    this(Kind.INVALID, message);
  }

  /** The same, found by a library call. */
  public InputException(String message, Throwable cause) {
    this(Kind.INVALID, "", 0, message, cause);
  }

  /** What is wrong. */
  public Kind kind() {
    return kind;
  }

  /** The file's name, or empty. */
  public String file() {
    return file;
  }

  /** The line, from 1, or 0 if the fault is in no one line. */
  public long line() {
    return line;
  }

  private static String located(String file, long line, String problem) {
    return file.isEmpty() ? problem : file + (line > 0 ? ":" + line : "") + ": " + problem;
  }

  /** Messages quote their input, which may be huge or hold line breaks. */
  private static String fitted(String message) {
    String line = message.replaceAll("[\r\n]+", " ");
    return line.length() <= HEAD + TAIL
        ? line
        : line.substring(0, HEAD) + " ... " + line.substring(line.length() - TAIL);
  }
}
