package org.taiyaku.smt.model;

import org.taiyaku.core.text.GccQuoting;

/**
 * The marks that come in pairs: brackets, tags, and GCC's quotation marks {@code %<} and {@code
 * %>}.
 */
public final class PairedMarks {
  private static final String OPENING_BRACKETS = "([（";
  private static final String CLOSING_BRACKETS = ")]）";

  private PairedMarks() {}

  /** Whether a word is an opening bracket. */
  public static boolean isOpeningBracket(String word) {
    return word.length() == 1 && OPENING_BRACKETS.contains(word);
  }

  /** Whether a placeholder opens a pair. */
  static boolean opens(String placeholder) {
    return (placeholder.startsWith("<") && !placeholder.endsWith("/>"))
        || placeholder.equals(GccQuoting.OPEN);
  }

  /** Whether a placeholder closes a pair. */
  static boolean closes(String placeholder) {
    return placeholder.startsWith("</") || placeholder.equals(GccQuoting.CLOSE);
  }

  /** The mark that closes an opening one. */
  public static String closerOf(String opener) {
    if (isOpeningBracket(opener)) {
      return String.valueOf(CLOSING_BRACKETS.charAt(OPENING_BRACKETS.indexOf(opener)));
    }
    return opener.equals(GccQuoting.OPEN)
        ? GccQuoting.CLOSE
        : opener.replaceFirst("(?s)<([^\\s>]*).*", "</$1>");
  }
}
