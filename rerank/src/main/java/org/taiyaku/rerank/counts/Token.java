package org.taiyaku.rerank.counts;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.taiyaku.core.text.Kana;
import org.taiyaku.core.text.Words;

/**
 * A word, with the keys under which it is counted. Each key is a 64-bit hash.
 *
 * @param text the word as translators know it
 * @param spaced whether a space stands before it
 * @param folded the word with its case folded
 * @param plain the folded word without accents or wide characters
 * @param word the key of the folded word
 * @param stem the key of its first few letters
 * @param ending the key of its last letters, which stand in for its part of speech
 * @param spelling shared by words that differ only in case, accents or the width of characters
 * @param letterPairs a bit for each pair of neighbouring letters
 * @param length its letters, with an ideograph worth several
 */
public record Token(
    String text,
    boolean spaced,
    String folded,
    String plain,
    Kind kind,
    long word,
    long stem,
    long ending,
    long spelling,
    long letterPairs,
    int length) {
  private static final int STEM_LETTERS = 4;
  private static final int ENDING_LETTERS = 2;
  private static final int MAX_LENGTH = 24;

  /** The argument's number in {@code %2$s}, which a translation may add to change the order. */
  private static final Pattern POSITION = Pattern.compile("(?<=%)\\d+\\$");

  /** The likeness of a word to a longer one that holds it. */
  static final float INSIDE = 0.95f;

  /** Words less alike than this share letters by chance. */
  private static final float COGNATE = 0.5f;

  /** Stands before the first word and after the last. */
  public static final Token EDGE = of("");

  /** What a word's characters say of it. Unknown words behave like others of their kind. */
  public enum Kind {
    PUNCTUATION,
    PLACEHOLDER,
    NUMBER,
    IDENTIFIER,
    CAPITALS,
    HIRAGANA,
    KATAKANA,
    PLAIN;

    private final long key = hash('k', name());

    public long key() {
      return key;
    }

    /** Whether translations tend to copy such a word. */
    public boolean isVerbatim() {
      return this == PLACEHOLDER || this == NUMBER || this == IDENTIFIER;
    }

    /** Whether such a word is grammar, which no translation need render. */
    public boolean isGrammar() {
      return this == PUNCTUATION || this == HIRAGANA;
    }

    /** Whether such a word shows that its language writes all grammar in a script of its own. */
    boolean setsGrammarApart() {
      return this == HIRAGANA || this == KATAKANA;
    }
  }

  public static Token of(String text) {
    return of(text, true);
  }

  static Token of(String text, boolean spaced) {
    String folded = Words.fold(text);
    Kind kind = kind(text);
    String plain =
        kind == Kind.PLACEHOLDER ? POSITION.matcher(folded).replaceAll("") : plain(folded);
    boolean verbatim = kind.isVerbatim();
    int length = 0;
    int stemEnd = 0;
    long letterPairs = 0;
    for (int at = 0; at < plain.length(); at++) {
      stemEnd = length < STEM_LETTERS || verbatim ? at + 1 : stemEnd;
      length += letters(plain.charAt(at));
      if (at > 0) {
        letterPairs |= 1L << (join(plain.charAt(at - 1), plain.charAt(at)) & 63);
      }
    }
    int endingStart = length < STEM_LETTERS ? 0 : Math.max(0, folded.length() - ENDING_LETTERS);
    return new Token(
        text,
        spaced,
        folded,
        plain,
        kind,
        hash('w', folded),
        hash('s', plain.substring(0, stemEnd)),
        verbatim || kind == Kind.CAPITALS ? kind.key() : hash('e', folded.substring(endingStart)),
        hash('p', plain),
        letterPairs,
        Math.min(MAX_LENGTH, length));
  }

  private static Kind kind(String text) {
    if (Words.isPunctuation(text)) {
      return Kind.PUNCTUATION;
    } else if (Words.isVerbatim(text) || hasUnit(text)) {
      return Words.isPlaceholder(text)
          ? Kind.PLACEHOLDER
          : Words.isNumber(text) ? Kind.NUMBER : Kind.IDENTIFIER;
    }
    if (Kana.hasKatakana(text)) {
      return Kind.KATAKANA;
    } else if (Kana.isAllHiragana(text)) {
      return Kind.HIRAGANA;
    }
    return text.chars().filter(Character::isUpperCase).count() > 1 ? Kind.CAPITALS : Kind.PLAIN;
  }

  /** Such as 64KiB. */
  private static boolean hasUnit(String text) {
    return text.length() > 1
        && Character.isDigit(text.charAt(0))
        && text.chars().allMatch(c -> c < 0x80);
  }

  private static String plain(String word) {
    if (Normalizer.isNormalized(word, Normalizer.Form.NFKD)) {
      return word;
    }
    var plain = new StringBuilder();
    Words.normalise(word, Normalizer.Form.NFKD)
        .chars()
        .filter(c -> c < 0x300 || c > 0x36f)
        .forEach(c -> plain.append((char) c));
    return Words.normalise(plain.toString(), Normalizer.Form.NFC);
  }

  /** An ideograph is a morpheme, and a kana or Hangul syllable half of one. */
  private static int letters(char c) {
    if (c < 0x3000) {
      return 1;
    }
    return Character.isIdeographic(c) ? STEM_LETTERS : STEM_LETTERS / 2;
  }

  /** How many words of a sentence are spelled as this one is. */
  public int countIn(Token[] sentence) {
    int count = 0;
    for (Token other : sentence) {
      count += other.spelling == spelling ? 1 : 0;
    }
    return count;
  }

  /** Dice's coefficient over pairs of letters: 1 for the same spelling, high for cognates. */
  public float likeness(Token other) {
    if (spelling == other.spelling) {
      return 1;
    }
    if ((letterPairs & ~other.letterPairs) == 0 && isInside(other)) {
      return INSIDE;
    }
    int shared = Long.bitCount(letterPairs & other.letterPairs);
    return shared < 3 || kind == Kind.NUMBER
        ? 0
        : 2f * shared / (Long.bitCount(letterPairs) + Long.bitCount(other.letterPairs) + 1);
  }

  /** What a {@link #likeness} is worth as a count of links. */
  static float kinship(float likeness) {
    return likeness < COGNATE ? 0 : likeness * likeness * likeness;
  }

  /** As "64" is in "64Kio" and "usage" in "-Wstack-usage", but not "64" in "640". */
  private boolean isInside(Token other) {
    return (kind == Kind.NUMBER ? other.kind == Kind.IDENTIFIER : length >= STEM_LETTERS)
        && other.plain.contains(plain);
  }

  /** The stems that start inside the word, after a prefix or the first part of a compound. */
  long[] innerStems() {
    if (kind.isVerbatim() || length < 2 * STEM_LETTERS) {
      return new long[0];
    }
    var stems = new long[Math.min(MAX_LENGTH, plain.length())];
    int count = 0;
    for (int start = 1; start < stems.length; start++) {
      int end = start;
      int letters = 0;
      while (letters < STEM_LETTERS && end < plain.length()) {
        letters += letters(plain.charAt(end++));
      }
      if (letters >= STEM_LETTERS) {
        stems[count++] = hash('s', plain.substring(start, end));
      }
    }
    return Arrays.copyOf(stems, count);
  }

  private static long hash(char domain, String text) {
    long hash = domain;
    for (int at = 0; at < text.length(); at++) {
      hash = join(hash, text.charAt(at));
    }
    return hash;
  }

  /** The key of two keys in this order. It is never zero. */
  public static long join(long first, long second) {
    long mixed = (first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L;
    mixed ^= mixed >>> 32;
    return mixed == 0 ? 1 : mixed;
  }
}
