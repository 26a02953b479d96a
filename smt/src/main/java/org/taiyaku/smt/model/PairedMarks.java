package org.taiyaku.smt.model;

/**
 * The marks that come in pairs: brackets, tags, and GCC's quotation marks {@code %<} and {@code
 * %>}.
 */
public final class PairedMarks {
  private static final String OPENING_BRACKETS = "([（";
  private static final String CLOSING_BRACKETS = ")]）";
  private static final String OPENING_QUOTE = "%<";
  private static final String CLOSING_QUOTE = "%>";

  private PairedMarks() {}

  /** Whether a word is an opening bracket. */
  public static boolean isOpeningBracket(String word) {
    return word.length() == 1 && OPENING_BRACKETS.contains(word);
  }

  /** Whether a placeholder opens a pair. */
  static boolean opens(String placeholder) {
    return (placeholder.startsWith("<") && !placeholder.endsWith("/>"))
        || placeholder.equals(OPENING_QUOTE);
  }

  /** Whether a placeholder closes a pair. */
  static boolean closes(String placeholder) {
    return placeholder.startsWith("</") || placeholder.equals(CLOSING_QUOTE);
  }

  /** The mark that closes an opening one. */
  public static String closerOf(String opener) {
    if (isOpeningBracket(opener)) {
      return String.valueOf(CLOSING_BRACKETS.charAt(OPENING_BRACKETS.indexOf(opener)));
    }
    return opener.equals(OPENING_QUOTE)
        ? CLOSING_QUOTE
        : opener.replaceFirst("(?s)<([^\\s>]*).*", "</$1>");
  }
}
