package org.taiyaku.core.text;

import java.text.Normalizer;

/**
 * Tells by spelling alone whether a word is a form of another, in any language. It is generous,
 * because it serves to ask whether a translation has used a term.
 */
public final class WordForms {
  private static final String VOWELS = "aeiouyаеиоуыэюяіїєьαεηιουω";
  private static final int MAX_SHORT_ENDING = 3;
  private static final int MAX_ENDING = 7;

  private WordForms() {}

  /**
   * Whether a word is a term's word, in any case, or is that with an ending or a prefix, or inside
   * a compound: {@code Dateien} and {@code Zieldatei} for {@code Datei}, {@code папку} for {@code
   * папка}.
   */
  public static boolean isFormOf(String word, String termWord) {
    String form = plain(word);
    String term = plain(termWord);
    int letters = weight(term);
    if (form.equals(term) || letters < 3 || !Character.isLetter(term.codePointAt(0))) {
      return form.equals(term);
    } else if (letters == 3) {
      return form.startsWith(term) && form.length() - term.length() <= MAX_SHORT_ENDING;
    } else if (form.contains(term)) {
      return true;
    }
    String stem = stem(term);
    int at = form.lastIndexOf(stem);
    boolean distinctive = weight(stem) >= 4;
    return (distinctive ? at >= 0 : at == 0)
        && form.length() - at - stem.length() <= (distinctive ? MAX_ENDING : 2);
  }

  /** A {@link #plain} word without the letters that an ending may replace: two at most. */
  public static String stem(String word) {
    int length = word.length();
    if (weight(word) < 4 || length < 3) {
      return word;
    }
    boolean vowelLast = isVowel(word.charAt(length - 1));
    boolean vowelBefore = isVowel(word.charAt(length - 2));
    if (length >= 6
        && (word.endsWith("en") || word.charAt(0) >= 0x370 || (vowelBefore && vowelLast))) {
      return word.substring(0, length - 2);
    }
    boolean changes =
        vowelLast ? !vowelBefore : length >= 5 || word.endsWith("ة") || word.endsWith("ה");
    return changes ? word.substring(0, length - 1) : word;
  }

  /** A word with its case folded, and without accents, vowel points or wide characters. */
  public static String plain(String word) {
    String folded = Words.fold(word);
    if (folded.chars().allMatch(c -> c < 0x80)) {
      return folded;
    }
    var plain = new StringBuilder();
    for (char c : Words.normalise(folded, Normalizer.Form.NFKD).toCharArray()) {
      boolean point = c < 0x700 && Character.getType(c) == Character.NON_SPACING_MARK;
      // Five Hebrew letters change shape at the end of a word, and each precedes its other form.
      int letter = "ךםןףץ".indexOf(c) >= 0 ? c + 1 : c == 'ı' ? 'i' : c;
      if (!point && !Words.isInvisible(c)) {
        plain.append((char) letter);
      }
    }
    return Words.normalise(plain.toString(), Normalizer.Form.NFC).replace("ß", "ss");
  }

  private static boolean isVowel(char c) {
    return VOWELS.indexOf(c) >= 0;
  }

  /**
   * A word's length in Latin letters. Hebrew and Arabic omit vowels; East Asian signs are
   * syllables.
   */
  private static int weight(String word) {
    char first = word.isEmpty() ? ' ' : word.charAt(0);
    if (first >= 0x3000) {
      return 2 * word.length();
    }
    return word.length() + (first >= 0x590 && first < 0x700 && word.length() > 2 ? 1 : 0);
  }
}
