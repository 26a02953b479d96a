package org.taiyaku.core.language;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.taiyaku.core.text.Words;

/**
 * A language, and what its writing needs: casing and plural categories. Use {@link #of} to get one.
 *
 * @param code the shortest ISO 639 code, such as {@code pt}; empty if the language is unknown
 * @param script an ISO 15924 code such as {@code Latn}, or empty
 * @param region a country or area such as {@code BR}, or empty
 */
public record Language(String code, String script, String region) {
  /** Stands for any language: it conflicts with none, and has Unicode's default casing. */
  public static final Language UNKNOWN = new Language("", "", "");

  private static final Pattern GREEK_WORD = Pattern.compile("\\p{IsGreek}[\\p{IsGreek}\\p{M}]*+");
  // The accent on the first vowel is what kept the two apart, so a diaeresis takes its place.
  private static final Pattern GREEK_SPLIT_VOWELS =
      Pattern.compile("([ΑΕΗΟΥ])\u0301([ΙΥ])(?!\\p{M})");

  /**
   * Reads a language as files write it: {@code pt-BR}, {@code pt_BR.UTF-8}, {@code sr@latin},
   * {@code deu}, {@code German (Germany)}, {@code Deutsch}, {@code values-de} or {@code de.lproj}.
   * Anything else is {@link #UNKNOWN}.
   */
  public static Language of(String written) {
    return LanguageParser.parse(written);
  }

  /** Whether this is not {@link #UNKNOWN}. */
  public boolean isKnown() {
    return !code.isEmpty();
  }

  /** The BCP 47 tag, such as {@code sr-Latn-RS}; empty if the language is unknown. */
  public String tag() {
    return code + (script.isEmpty() ? "" : "-" + script) + (region.isEmpty() ? "" : "-" + region);
  }

  /** The English name, such as {@code Portuguese (Brazil)}. */
  public String name() {
    return isKnown()
        ? Locale.forLanguageTag(tag()).getDisplayName(Locale.ENGLISH)
        : "an unknown language";
  }

  /** Whether both are known, and are one language in one script. Regions may differ. */
  public boolean isSameAs(Language other) {
    return isKnown() && other.isKnown() && !conflictsWith(other);
  }

  /**
   * Whether both are known, and text in one will not do for the other: {@code de} and {@code fr},
   * or {@code zh-CN} and {@code zh-TW}, but not {@code pt-BR} and {@code pt-PT}.
   */
  public boolean conflictsWith(Language other) {
    if (!isKnown() || !other.isKnown()) {
      return false;
    }
    String mine = impliedScript();
    String theirs = other.impliedScript();
    return !standard().equals(other.standard())
        || (!mine.isEmpty() && !theirs.isEmpty() && !mine.equals(theirs));
  }

  /** Files use both codes for the usual written form of Norwegian, and of Filipino. */
  private String standard() {
    return code.equals("no") ? "nb" : code.equals("tl") ? "fil" : code;
  }

  private String impliedScript() {
    if (!script.isEmpty() || !code.equals("zh") || region.isEmpty()) {
      return script;
    }
    return List.of("TW", "HK", "MO").contains(region) ? "Hant" : "Hans";
  }

  /** A text in small letters. Turkish I becomes ı, and a Greek word ends in ς. */
  public String lower(String text) {
    return text.replace('İ', 'i').toLowerCase(casingLocale());
  }

  /** A text in capitals. Turkish i becomes İ, and Greek loses its accents. */
  public String upper(String text) {
    return GREEK_WORD
        .matcher(text.toUpperCase(casingLocale()))
        .replaceAll(word -> withoutGreekAccents(word.group()));
  }

  private static String withoutGreekAccents(String word) {
    String letters = Words.normalise(word, Normalizer.Form.NFD);
    // The word for "or" keeps its accent, which tells it from the article.
    if (!letters.equals("Η\u0301")) {
      letters = GREEK_SPLIT_VOWELS.matcher(letters).replaceAll("$1$2\u0308").replace("\u0301", "");
    }
    return Words.normalise(letters, Normalizer.Form.NFC);
  }

  /** A word with a capital first letter, as at the start of a sentence. The rest is unchanged. */
  public String capitalise(String word) {
    if (word.isEmpty()) {
      return word;
    } else if (code.equals("nl") && word.startsWith("ij")) {
      return "IJ" + word.substring(2);
    }
    int first = word.codePointAt(0);
    int capital = first == 'i' && hasDotlessI() ? 'İ' : Character.toTitleCase(first);
    return Character.toString(capital) + word.substring(Character.charCount(first));
  }

  private boolean hasDotlessI() {
    return List.of("tr", "az", "crh", "gag", "tt").contains(code);
  }

  private Locale casingLocale() {
    return hasDotlessI() ? Locale.forLanguageTag("tr") : Locale.ROOT;
  }

  /**
   * CLDR's plural categories for counts, in its order: zero, one, two, few, many, other. Some serve
   * only fractions, as {@code other} does in Russian. An unknown language has those of English.
   */
  public List<String> pluralCategories() {
    return PluralFamily.of(this).categories();
  }

  /** The plural category of a whole number. */
  public String pluralCategory(long count) {
    return PluralFamily.of(this).category(Math.abs(count));
  }

  /** The C expression that numbers the plural form of a count n, in the categories' order. */
  public String pluralFormula() {
    return PluralFamily.of(this).formula();
  }

  /** The {@link #tag}. */
  @Override
  public String toString() {
    return tag();
  }
}
