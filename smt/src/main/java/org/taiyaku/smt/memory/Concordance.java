package org.taiyaku.smt.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Words;

/**
 * Finds a phrase inside stored pairs, on either side, whatever its case and spacing. It reads the
 * text and not the index of words, so it also finds a stem or a part of a compound.
 */
public final class Concordance {
  private enum Fit {
    WHOLE_WORDS,
    INSIDE_WORDS,
    ABSENT
  }

  private record Found(int pair, Fit fit, boolean isCorrection, int length) {}

  private static final Comparator<Found> BEST_FIRST =
      Comparator.comparing(Found::fit)
          .thenComparing(found -> !found.isCorrection)
          .thenComparingInt(found -> found.isCorrection ? -found.pair : found.length);

  private Concordance() {}

  /**
   * The pairs that hold a phrase. Whole words come first; among them the latest corrections, and
   * then the shortest pairs, in which the phrase's translation is easiest to see.
   */
  public static List<Integer> find(
      String phrase, List<SentencePair> pairs, IntPredicate isCorrection) {
    String wanted = comparable(phrase);
    var found = new ArrayList<Found>();
    for (int p = 0; p < pairs.size() && !wanted.isEmpty(); p++) {
      String source = comparable(pairs.get(p).source().text());
      // No comparable text has a line break, so no phrase is found across the two.
      Fit fit = fit(wanted, source + "\n" + comparable(pairs.get(p).target().text()));
      if (fit != Fit.ABSENT) {
        found.add(new Found(p, fit, isCorrection.test(p), source.length()));
      }
    }
    return found.stream().sorted(BEST_FIRST).map(Found::pair).toList();
  }

  private static Fit fit(String phrase, String text) {
    Fit fit = Fit.ABSENT;
    for (int at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      int end = at + phrase.length();
      if ((at == 0 || !Character.isLetterOrDigit(text.codePointBefore(at)))
          && (end == text.length() || !Character.isLetterOrDigit(text.codePointAt(end)))) {
        return Fit.WHOLE_WORDS;
      }
      fit = Fit.INSIDE_WORDS;
    }
    return fit;
  }

  /** In small letters, with one space between words and one kind of apostrophe. */
  private static String comparable(String text) {
    String folded = EntryTable.canonical(text).replace('İ', 'i').toLowerCase(Locale.ROOT);
    var result = new StringBuilder(folded.length());
    for (int i = 0; i < folded.length(); i++) {
      char c = folded.charAt(i);
      if (!Words.isSpace(c)) {
        result.append(c == '’' ? '\'' : c == 'ς' ? 'σ' : c);
      } else if (i > 0 && !Words.isSpace(folded.charAt(i - 1))) {
        result.append(' ');
      }
    }
    return result.toString().strip();
  }
}
