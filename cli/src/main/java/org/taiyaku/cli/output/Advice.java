package org.taiyaku.cli.output;

import org.taiyaku.core.InputException;

/** What to type next. The libraries say what is wrong, and only this class knows the flags. */
public final class Advice {
  private Advice() {}

  /** The failure's message, followed by the flags that would help. */
  public static String describe(InputException failure) {
    String advice = advice(failure.kind());
    return failure.getMessage() + (advice.isEmpty() ? "" : "; " + advice);
  }

  private static String advice(InputException.Kind kind) {
    return switch (kind) {
      case ENCODING ->
          "name its encoding with --encoding, such as windows-1252, Shift_JIS or UTF-16";
      case LANGUAGE_CHOICE -> "choose with --from and --to";
      case COLUMN_CHOICE -> "choose by heading or number, as in --from 1 --to 2";
      case UNPAIRED -> "pair their sentences first, with taiyaku pair";
      case WOULD_LOSE_WORK -> "write to another file, or add --force to replace it";
      case MISSING_PART -> "train it with --engine all";
      case INVALID, WRONG_LANGUAGE, LIMIT, UNSUPPORTED, DAMAGED_MODEL, NEWER_MODEL -> "";
    };
  }
}
