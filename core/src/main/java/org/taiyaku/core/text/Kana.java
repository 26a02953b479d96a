package org.taiyaku.core.text;

/**
 * What the Japanese syllabaries say of a word. Particles and endings are written in hiragana alone,
 * and loan words in katakana; either shows that a sentence is Japanese.
 */
public final class Kana {
  private Kana() {}

  /** Whether a word has only hiragana and marks of length, as a word of grammar does. */
  public static boolean isAllHiragana(String word) {
    return !word.isEmpty() && word.chars().allMatch(c -> (c >= 'ぁ' && c <= 'ゟ') || c == 'ー');
  }

  /** Whether a word has a katakana, of full or half width. */
  public static boolean hasKatakana(String word) {
    return word.chars().anyMatch(c -> (c >= 'ァ' && c <= 'ヺ') || (c >= 'ｦ' && c <= 'ﾝ'));
  }
}
