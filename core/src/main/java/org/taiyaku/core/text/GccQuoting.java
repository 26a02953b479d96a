package org.taiyaku.core.text;

import java.util.regex.Pattern;

/** How GCC's messages write quotation marks and apostrophes: as directives. */
public final class GccQuoting {
  /** The opening quotation mark. */
  public static final String OPEN = "%<";

  /** The closing quotation mark. */
  public static final String CLOSE = "%>";

  /** A regular expression for an apostrophe: plain, curly, or GCC's {@code %'}. */
  public static final String ANY_APOSTROPHE = "%?['’]";

  /** Code between the quotation marks. Translations copy it, so it is one word with them. */
  public static final Pattern QUOTED_CODE = Pattern.compile("%<(?:[^%\\n]|%[^<>]){0,120}+%>");

  private GccQuoting() {}

  /** Whether the word opens a quotation or a link. */
  public static boolean opens(String word) {
    return word.equals(OPEN) || word.equals("%{");
  }

  /** Whether the word closes a quotation or a link. */
  public static boolean closes(String word) {
    return word.equals(CLOSE) || word.equals("%}");
  }
}
