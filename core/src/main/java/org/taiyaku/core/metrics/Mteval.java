package org.taiyaku.core.metrics;

import java.util.regex.Pattern;
import org.taiyaku.core.text.Words;

/** The tokenisation of NIST's mteval-v13a, which published BLEU scores assume. */
public final class Mteval {
  private static final Pattern SYMBOL = Pattern.compile("[\\p{Punct}&&[^-.,']]");
  private static final Pattern STOP_AFTER_TEXT = Pattern.compile("([^0-9])([.,])");
  private static final Pattern STOP_BEFORE_TEXT = Pattern.compile("([.,])([^0-9])");
  private static final Pattern DASH_AFTER_DIGIT = Pattern.compile("([0-9])-");
  // The ranges that sacreBLEU uses in effect: they take in dashes, quotes and arrows, but no kana.
  private static final Pattern CHINESE =
      Pattern.compile(
          "[\\u2001-\\u2a6d\\u2e80-\\u2fdf\\u2ff0-\\u303f\\u3100-\\u312f\\u31a0-\\u31ef"
              + "\\u3200-\\u4db5\\u4e00-\\u9fbb\\uf900-\\ufa2d\\ufa30-\\ufa6a\\ufa70-\\ufad9"
              + "\\ufe10-\\ufe1f\\ufe30-\\ufe4f\\uff00-\\uffef]");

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
    return spacedPunctuation(" " + text + " ");
  }

  /** The same with each Chinese character apart, as sacreBLEU's {@code zh} has it. */
  public static String spacedChinese(String line) {
    return spacedPunctuation(CHINESE.matcher(Words.strip(line)).replaceAll(" $0 "));
  }

  private static String spacedPunctuation(String line) {
    String text = SYMBOL.matcher(line).replaceAll(" $0 ");
    text = STOP_AFTER_TEXT.matcher(text).replaceAll("$1 $2 ");
    text = STOP_BEFORE_TEXT.matcher(text).replaceAll(" $1 $2");
    return DASH_AFTER_DIGIT.matcher(text).replaceAll("$1 - ");
  }
}
