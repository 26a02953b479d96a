package org.taiyaku.core.formats.base;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells the characters that XML or a line of text cannot hold as Office does: _x001B_. */
public final class ControlCodes {
  private static final String CODE =
      "x(00[01]\\p{XDigit}|005F|D[89A-F]\\p{XDigit}{2}|FEFF|FFF[EF])_";
  private static final Pattern SPELLED = Pattern.compile("_" + CODE);
  // The look-ahead is looser than CODE, because what follows may itself be spelled with a "_".
  private static final Pattern AWKWARD =
      Pattern.compile(
          "[\\x00-\\x08\\x0B-\\x1F\\p{Cs}\\uFEFF\\uFFFE\\uFFFF]|_(?=x[0DF]\\p{XDigit}{3})");

  private ControlCodes() {}

  /** Leaves tabs and line feeds as they are. */
  public static String escape(String text) {
    return AWKWARD
        .matcher(text)
        .replaceAll(c -> String.format(Locale.ROOT, "_x%04X_", (int) c.group().charAt(0)));
  }

  /** The reverse of {@link #escape}. */
  public static String unescape(String text) {
    return SPELLED
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
