package org.taiyaku.core.metrics;

import java.util.regex.Pattern;

/** The tokenisation of NIST's mteval-v13a, which published BLEU scores assume. */
public final class Mteval {
  private static final Pattern SYMBOL = Pattern.compile("[\\p{Punct}&&[^-.,']]");
  private static final Pattern STOP_AFTER_TEXT = Pattern.compile("([^0-9])([.,])");
  private static final Pattern STOP_BEFORE_TEXT = Pattern.compile("([.,])([^0-9])");
  private static final Pattern DASH_AFTER_DIGIT = Pattern.compile("([0-9])-");

  private Mteval() {}

  /** Puts spaces around the punctuation that counts as words. */
  public static String spaced(String line) {
    String text =
        line.stripTrailing()
            .replace("<skipped>", "")
            .replace("-\n", "")
            .replace("&quot;", "\"")
            .replace("&amp;", "&")
            .replace("&lt;", "<")
            .replace("&gt;", ">");
    text = SYMBOL.matcher(" " + text + " ").replaceAll(" $0 ");
    text = STOP_AFTER_TEXT.matcher(text).replaceAll("$1 $2 ");
    text = STOP_BEFORE_TEXT.matcher(text).replaceAll(" $1 $2");
    return DASH_AFTER_DIGIT.matcher(text).replaceAll("$1 - ");
  }
}
