package org.taiyaku.smt.align;

import java.text.Normalizer;
import org.taiyaku.core.text.Words;

/**
 * What a word's letters say about it, with accents and the width of characters set aside.
 *
 * @param whole the same for words that are spelled alike, in either language
 * @param prefix the word's first few letters, which stand in for its stem in any language
 */
public record Spelling(String whole, String prefix) {
  private static final int PREFIX_LETTERS = 4;

  // Loops, not streams: this runs for every word as a model loads, before anything is compiled.
  public static Spelling of(String word) {
    String whole = isAscii(word) ? word : plain(word);
    for (int k = 0; k < whole.length(); k++) {
      if (Character.isDigit(whole.charAt(k))) {
        return new Spelling(whole, whole);
      }
    }
    int end = 0;
    for (int letters = 0; letters < PREFIX_LETTERS && end < whole.length(); ) {
      int c = whole.codePointAt(end);
      letters += letters(c);
      end += Character.charCount(c);
    }
    return new Spelling(whole, whole.substring(0, end));
  }

  private static boolean isAscii(String word) {
    int all = 0;
    for (int k = 0; k < word.length(); k++) {
      all |= word.charAt(k);
    }
    return all < 0x80;
  }

  private static String plain(String word) {
    var plain = new StringBuilder();
    String parts = Words.normalise(word, Normalizer.Form.NFKD);
    for (int k = 0; k < parts.length(); k = parts.offsetByCodePoints(k, 1)) {
      int c = parts.codePointAt(k);
      if (c < 0x300 || c > 0x36f) {
        plain.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c);
      }
    }
    return Words.normalise(plain.toString(), Normalizer.Form.NFC);
  }

  /** How many letters a character is worth: an ideograph is a morpheme, and a syllable half one. */
  private static int letters(int c) {
    if (c < 0x80) {
      return 1;
    }
    return switch (Character.UnicodeScript.of(c)) {
      case HAN -> PREFIX_LETTERS;
      case HIRAGANA, KATAKANA, HANGUL, ETHIOPIC -> 2;
      default -> 1;
    };
  }
}
