package org.taiyaku.core.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The kinds of word that models treat apart. */
public final class Words {
  // snake_case, camelCase, a::b, C++, main.c, x86
  private static final Pattern IDENTIFIER =
      Pattern.compile("_|[a-z][A-Z]|::|\\+\\+|\\w\\w\\.\\w|[A-Za-z]-?\\d|^[A-Z]#|^\\.\\w");

  private static final int MAX_NORMALISED = 1000;

  private Words() {}

  /** Whether the whole word is a directive, variable, tag, entity, or code in GCC's quotes. */
  public static boolean isPlaceholder(String word) {
    return word.length() > 1
        && Syntax.opensPlaceholder(word.charAt(0))
        && (Syntax.PLACEHOLDER.matcher(word).matches()
            || GccQuoting.QUOTED_CODE.matcher(word).matches());
  }

  /** Whether the word is a number in digits, such as 7, 3.14, 1,000 or 0xff. */
  public static boolean isNumber(String word) {
    return !word.isEmpty()
        && !Character.isLetter(word.charAt(0))
        && Syntax.NUMBER.matcher(word).matches();
  }

  /** Whether the word has no letter or digit and is no placeholder. */
  public static boolean isPunctuation(String word) {
    return !word.isEmpty()
        && word.codePoints().noneMatch(Character::isLetterOrDigit)
        && !isPlaceholder(word);
  }

  /** Whether translations copy the word: a placeholder, number, identifier, option or address. */
  public static boolean isVerbatim(String word) {
    if (isPlaceholder(word) || isNumber(word)) {
      return true;
    } else if (word.length() < 2 || isPunctuation(word) || isPlain(word)) {
      return false;
    }
    return Syntax.OPTION.matcher(word).matches()
        || Syntax.ADDRESS.matcher(word).matches()
        || IDENTIFIER.matcher(word).find();
  }

  private static boolean isPlain(String word) {
    return Script.of(word.codePointAt(0)).isUnspaced()
        || word.chars().allMatch(Character::isLowerCase);
  }

  /** What separates words everywhere: white space, no-break and ideographic spaces included. */
  public static boolean isSpace(int codePoint) {
    return Character.isWhitespace(codePoint)
        || Character.isSpaceChar(codePoint)
        || codePoint == 0x85;
  }

  /**
   * Whether a character is a mark of direction or a hint for breaking a word. The joiners are not:
   * they are a part of Persian and Indic spelling.
   */
  public static boolean isInvisible(int c) {
    return c == 0xad
        || c == 0x61c
        || c == 0x200b
        || c == 0x200e
        || c == 0x200f
        || (c >= 0x202a && c <= 0x202e)
        || (c >= 0x2060 && c <= 0x2069)
        || c == 0xfeff;
  }

  /** Whether a text has no words. Unlike {@link String#isBlank}, it knows no-break spaces. */
  public static boolean isBlank(String text) {
    return text.chars().allMatch(Words::isSpace);
  }

  /** A text without the spaces, of any kind, at its ends. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /**
   * A word in a Unicode normal form. A huge one stays as it is, because sorting a run of combining
   * marks takes time in the square of its length.
   */
  public static String normalise(String word, Normalizer.Form form) {
    return word.length() > MAX_NORMALISED ? word : Normalizer.normalize(word, form);
  }

  /** Folds case alike in every locale. Placeholders stay as they are: %d is not %D. */
  public static String fold(String word) {
    return isPlaceholder(word)
        ? word
        : word.replace('İ', 'i').toLowerCase(Locale.ROOT).replace('ς', 'σ');
  }
}
