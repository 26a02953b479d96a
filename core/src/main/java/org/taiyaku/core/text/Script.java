package org.taiyaku.core.text;

/** The classes of character that decide where words can end. */
public enum Script {
  HAN,
  HIRAGANA,
  KATAKANA,
  /** Thai, Lao, Khmer and Burmese. */
  SOUTHEAST_ASIAN,
  /** Digits, and letters of scripts that put spaces between words. */
  SPACED,
  /** Punctuation, symbols and spaces. */
  NONE;

  /** The ideographs and the kana, for use inside a character class of a regular expression. */
  public static final String CJK = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}";

  /** The class of a code point. */
  public static Script of(int c) {
    if (c >= 0x4e00 && c <= 0x9fff) {
      return HAN;
    } else if (c == '々' || c == '〆' || c == '〇' || c == 'ヶ' || Character.isIdeographic(c)) {
      return HAN;
    } else if (!Character.isLetterOrDigit(c)) {
      return c == '_' ? SPACED : NONE;
    } else if (c < 0xe00 || Character.isDigit(c)) {
      return SPACED;
    } else if (c >= 0x3041 && c <= 0x309f) {
      return HIRAGANA;
    } else if ((c >= 0x30a1 && c <= 0x31ff && (c <= 0x30ff || c >= 0x31f0))
        || (c >= 0xff66 && c <= 0xff9f)) {
      return KATAKANA;
    }
    boolean unspaced = c <= 0xeff || (c >= 0x1000 && c <= 0x109f) || (c >= 0x1780 && c <= 0x17ff);
    return unspaced ? SOUTHEAST_ASIAN : SPACED;
  }

  /** Whether the script is written without spaces between words. */
  public boolean isUnspaced() {
    return this != SPACED && this != NONE;
  }
}
