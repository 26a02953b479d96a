package org.taiyaku.core.glossary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.WordForms;
import org.taiyaku.core.text.Words;

/**
 * Finds terms in a text, longest first. It is strict, because what it finds is then demanded or
 * forbidden: "ports" is a form of "port", and "portal" and "support" are not.
 */
final class TermFinder {
  private static final int KEY_LENGTH = 5;
  private static final int MIN_COMPOUND_PART = 4;
  private static final Set<String> ENGLISH_ENDINGS = Set.of("s", "es", "ed", "ing");
  private static final Set<String> PLURAL_ENDINGS = Set.of("s", "es", "x", "e", "n", "en");
  private static final Set<String> GERMANIC_ENDINGS =
      Set.of(
          "er", "ern", "em", "t", "et", "te", "ar", "r", "or", "na", "ne", "ene", "erna", "arna");
  private static final Set<String> GERMANIC =
      Set.of("de", "nl", "sv", "da", "no", "nb", "nn", "is", "af");
  private static final Set<String> ROMANCE = Set.of("fr", "es", "pt", "ca", "gl");
  private static final Set<String> AGGLUTINATING =
      Set.of("fi", "et", "hu", "tr", "az", "eu", "ko", "kk", "ta");
  private static final Set<String> CLITICS =
      Set.of("ال", "و", "ب", "ل", "وال", "بال", "لل", "ה", "ו", "ב", "ל", "מ", "וה", "מה");

  /**
   * Where a term is.
   *
   * @param term its place in the finder's list
   * @param inCompound whether it is only a part of the word at that span
   */
  record Occurrence(int term, Span span, int words, boolean inCompound) {}

  /** A term to look for. If its {@code caseMatters}, Apple is not found in "apple". */
  record Wanted(TermWords words, boolean caseMatters) {}

  private final List<Wanted> terms;
  private final String language;
  private final Map<String, List<Integer>> byStart = new HashMap<>();

  TermFinder(List<Wanted> terms, Language language) {
    this.terms = terms;
    this.language = language.code();
    for (int n = 0; n < terms.size(); n++) {
      String first = terms.get(n).words.plain().get(0);
      // An ending may replace two letters.
      int length = Math.min(KEY_LENGTH, Math.max(Math.min(1, first.length()), first.length() - 2));
      byStart.computeIfAbsent(first.substring(0, length), key -> new ArrayList<>()).add(n);
    }
  }

  List<Occurrence> find(TermWords text) {
    var found = new ArrayList<Occurrence>();
    for (int at = 0; at < text.size() && !terms.isEmpty(); ) {
      Occurrence longest = longestAt(text, at);
      if (longest != null) {
        found.add(longest);
      } else if (GERMANIC.contains(language) || List.of("fi", "et", "hu").contains(language)) {
        addCompoundParts(text, at, found);
      }
      at += longest == null ? 1 : longest.words;
    }
    return found;
  }

  private @Nullable Occurrence longestAt(TermWords text, int at) {
    String word = text.plain().get(at);
    Occurrence best = null;
    int bestLength = 0;
    for (int skipped = 0; skipped < Math.min(4, word.length()); skipped++) {
      if (skipped > 0 && !CLITICS.contains(word.substring(0, skipped))) {
        continue;
      }
      for (int n : candidates(word, skipped)) {
        TermWords term = terms.get(n).words;
        int length = 1000 * term.size() + term.text().length();
        if (length > bestLength && matches(text, at, skipped, terms.get(n))) {
          best = new Occurrence(n, text.span(at, at + term.size() - 1), term.size(), false);
          bestLength = length;
        }
      }
    }
    return best;
  }

  private List<Integer> candidates(String word, int start) {
    var candidates = new ArrayList<Integer>();
    for (int end = start + 1; end <= Math.min(word.length(), start + KEY_LENGTH); end++) {
      candidates.addAll(byStart.getOrDefault(word.substring(start, end), List.of()));
    }
    return candidates;
  }

  private boolean matches(TermWords text, int at, int skipped, Wanted wanted) {
    TermWords term = wanted.words;
    if (at + term.size() > text.size()) {
      return false;
    }
    for (int k = 0; k < term.size(); k++) {
      String written = text.written().get(at + k);
      String word = text.plain().get(at + k).substring(k == 0 ? skipped : 0);
      String termWord = term.plain().get(k);
      if (!isInflected(word, termWord)
          || (wanted.caseMatters && !written.startsWith(term.written().get(k)))) {
        return false;
      }
    }
    return true;
  }

  /** Terms that start or end a word, beside another part that could be a word itself. */
  private void addCompoundParts(TermWords text, int at, List<Occurrence> found) {
    String word = text.plain().get(at);
    if (word.length() > 100 || Words.isVerbatim(text.written().get(at))) {
      return;
    }
    for (int start = 0;
        start + MIN_COMPOUND_PART <= word.length();
        start = Math.max(start + 1, MIN_COMPOUND_PART)) {
      for (int n : candidates(word, start)) {
        String term = terms.get(n).words.plain().get(0);
        boolean part =
            start == 0
                ? word.startsWith(term) && word.length() - term.length() >= MIN_COMPOUND_PART
                : isInflected(word.substring(start), term);
        if (part
            && terms.get(n).words.size() == 1
            && term.length() >= MIN_COMPOUND_PART
            && !terms.get(n).caseMatters) {
          found.add(new Occurrence(n, text.span(at, at), 1, true));
        }
      }
    }
  }

  private boolean isInflected(String word, String term) {
    if (word.equals(term)) {
      return true;
    } else if (term.length() < (language.equals("ko") ? 2 : 3)
        || !word.chars().allMatch(TermFinder::isInWord)) {
      return false;
    }
    String ending = word.startsWith(term) ? word.substring(term.length()) : "-";
    if (language.equals("en") || (language.isEmpty() && term.charAt(0) < 0x80)) {
      return isEnglishForm(word, term)
          || (language.isEmpty() && term.length() > 4 && PLURAL_ENDINGS.contains(ending));
    } else if (GERMANIC.contains(language) || ROMANCE.contains(language)) {
      return PLURAL_ENDINGS.contains(ending)
          || (GERMANIC.contains(language) && GERMANIC_ENDINGS.contains(ending));
    }
    String stem = WordForms.stem(term);
    // Short Latin stems start too many other words to be given more than a letter.
    int longest = stem.length() > 3 ? 3 : term.charAt(0) < 0x250 ? 1 : 2;
    if (AGGLUTINATING.contains(language) && (term.length() > 4 || language.equals("ko"))) {
      longest = 7;
    }
    return word.startsWith(stem)
        && word.length() - Math.max(stem.length(), term.length() - 1)
            <= longest + (stem.equals(term) ? 1 : 0);
  }

  private static boolean isInWord(int c) {
    return Character.isAlphabetic(c)
        || c == '\''
        || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  /** As of file, copy and stop: files, filing, copies, stopped. */
  private static boolean isEnglishForm(String word, String term) {
    char last = term.charAt(term.length() - 1);
    String cut = term.substring(0, term.length() - 1);
    return ENGLISH_ENDINGS.stream()
        .anyMatch(
            ending ->
                word.equals(term + ending)
                    || (ending.length() > 1
                        && (word.equals(term + last + ending)
                            || (last == 'e' && word.equals(cut + ending))
                            || (last == 'y' && word.equals(cut + "i" + ending)))));
  }
}
