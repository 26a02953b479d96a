package org.taiyaku.core.text;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Finds the sentences on one line. When in doubt it does not cut. */
public final class Sentences {
  private static final String OPENERS = "([{（［「『【〈《“«";
  private static final String CLOSERS = ")]}）］」』】〉》”»";
  private static final Set<String> ABBREVIATIONS =
      Set.of(
          "mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "sra", "vs", "cf", "fig", "hon",
          "gen", "rev", "capt", "lt", "col", "sgt", "mme", "mlle", "mm", "hr", "fr", "nr", "bzw",
          "ca", "vgl", "ex", "approx", "inc", "ltd", "co", "corp", "dept", "vol", "abs", "bd",
          "bspw", "evtl", "ggf", "inkl", "mio", "mrd", "sog", "tel", "ул", "проф");
  // Unicode's Sentence_Terminal. The Burmese little section is left out, because it is a comma.
  private static final String SHARED_STOPS = ".!?";
  private static final String OWN_STOPS =
      "\u0589\u061d\u061e\u061f\u06d4\u0700\u0701\u0702\u07f9\u0837\u0839\u083d\u083e\u0964"
          + "\u0965\u104b\u1362\u1367\u1368\u166e\u1735\u1736\u17d4\u17d5\u1803\u1809\u1944\u1945"
          + "\u1aa8\u1aa9\u1aaa\u1aab\u1b4e\u1b4f\u1b5a\u1b5b\u1b5e\u1b5f\u1b7d\u1b7e\u1b7f\u1c3b"
          + "\u1c3c\u1c7e\u1c7f\u2024\u203c\u203d\u2047\u2048\u2049\u2cf9\u2cfa\u2cfb\u2e2e\u2e3c"
          + "\u2e53\u2e54\u2e60\u2e61\u3002\ua4ff\ua60e\ua60f\ua6f3\ua6f7\ua876\ua877\ua8ce\ua8cf"
          + "\ua92f\ua9c8\ua9c9\uaa5d\uaa5e\uaa5f\uaaf0\uaaf1\uabeb\ufe12\ufe15\ufe16\ufe52\ufe56"
          + "\ufe57\uff01\uff0e\uff1f\uff61";
  private static final Pattern ORDINAL = Pattern.compile("\\d{1,3}|[IVX]{2,5}");
  private static final Set<String> BEFORE_ORDINAL =
      wordsOf(
          "am im vom zum zur beim ins der die das den dem des ein eine einem einen einer jeden jede jedes sein seine seinem seinen seiner ihr ihre ihrem ihren ihrer");
  private static final Set<String> AFTER_ORDINAL =
      wordsOf(
          "Januar Jänner Februar März Mai Juni Juli Oktober Dezember April August September November Jahrhundert Jahrhunderts Platz Stock Klasse Auflage Liga Bundesliga Minute Geburtstag");

  /** The words from {@code start} up to, but not including, {@code end}. */
  public record Range(int start, int end) {}

  private Sentences() {}

  private static Set<String> wordsOf(String text) {
    return Set.of(text.split(" ", -1));
  }

  /** Ranges that cover every word once, in order. A line with no words has none. */
  public static List<Range> split(List<String> words, IntFunction<String> gapBefore) {
    int[] depthChanges = enclosures(words);
    var ranges = new ArrayList<Range>();
    int start = 0;
    int depth = 0;
    for (int next = 1; next < words.size(); next++) {
      depth += depthChanges[next - 1];
      if (depth == 0 && startsSentence(words, gapBefore, start, next)) {
        ranges.add(new Range(start, next));
        start = next;
      }
    }
    if (start < words.size()) {
      ranges.add(new Range(start, words.size()));
    }
    return ranges;
  }

  /** How many pairs of markup tags stand around all the other words, of which there are some. */
  public static int wrappingTags(List<String> words) {
    if (words.isEmpty() || !words.get(0).startsWith("<")) {
      return 0;
    }
    int[] closers = closers(words);
    int tags = 0;
    while (2 * tags + 2 < words.size()
        && words.get(tags).startsWith("<")
        && closers[tags] == words.size() - 1 - tags) {
      tags++;
    }
    return tags;
  }

  /** +1 where a quote, bracket or tag opens and −1 where it closes; 0 for those left unpaired. */
  private static int[] enclosures(List<String> words) {
    var changes = new int[words.size()];
    int[] closers = closers(words);
    for (int i = 0; i < closers.length; i++) {
      if (closers[i] > 0) {
        changes[i] = 1;
        changes[closers[i]] = -1;
      }
    }
    return changes;
  }

  /** Where each quote, bracket or tag that opens is closed; 0 for any other word. */
  private static int[] closers(List<String> words) {
    var closers = new int[words.size()];
    var open = new HashMap<String, List<Integer>>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      int opener = word.length() == 1 ? OPENERS.indexOf(word) : -1;
      int closer = word.length() == 1 ? CLOSERS.indexOf(word) : -1;
      boolean quote = word.equals("\"") || word.equals("'");
      if (opener < 0 && closer < 0 && !quote && !isTag(word)) {
        continue;
      }
      String kind = isTag(word) ? Tags.name(word) : quote ? word : "#" + Math.max(opener, closer);
      List<Integer> waiting = open.computeIfAbsent(kind, k -> new ArrayList<>());
      if (opener >= 0 || opensTag(word) || (quote && waiting.isEmpty())) {
        waiting.add(i);
      } else if (!waiting.isEmpty()) {
        closers[waiting.remove(waiting.size() - 1)] = i;
      }
    }
    return closers;
  }

  private static boolean isTag(String word) {
    return opensTag(word) || closesTag(word);
  }

  private static boolean opensTag(String word) {
    return Tags.opens(word) || word.equals(GccQuoting.OPEN);
  }

  private static boolean closesTag(String word) {
    return Tags.closes(word) || word.equals(GccQuoting.CLOSE);
  }

  private static boolean startsSentence(
      List<String> words, IntFunction<String> gapBefore, int start, int next) {
    String following = words.get(next);
    if (isStop(following) || CLOSERS.contains(following) || closesTag(following)) {
      return false;
    }
    String last = words.get(next - 1);
    if (isStop(last) && !SHARED_STOPS.contains(last)) {
      return next - 1 > start;
    }
    boolean closed =
        isQuote(last) || CLOSERS.contains(last) || closesTag(last) || isInvisible(last);
    int stop = closed ? next - 2 : next - 1;
    if (stop <= start || !(isStop(words.get(stop)) || isGreekQuestionMark(words, stop))) {
      return false;
    }
    boolean opened =
        "\"¿¡„".contains(following)
            || OPENERS.contains(following)
            || isTag(following)
            || isInvisible(following);
    int first = words.get(opened && next + 1 < words.size() ? next + 1 : next).codePointAt(0);
    boolean spaced = !gapBefore.apply(next).isEmpty();
    if (Script.of(first).isUnspaced()) {
      return !closed && !words.get(stop).equals(".");
    }
    return canStartSentence(first)
        && spaced
        && !(words.get(stop).equals(".")
            && (isAbbreviation(words.get(stop - 1)) || isOrdinal(words, start, stop)));
  }

  private static boolean isQuote(String word) {
    return word.equals("\"") || word.equals("“");
  }

  private static boolean isInvisible(String word) {
    return Words.isInvisible(word.charAt(0));
  }

  /** A capital, or a letter of a script that starts no sentence with one, as Georgian does not. */
  private static boolean canStartSentence(int c) {
    return Character.isLetter(c)
        && (!Character.isLowerCase(c) || UnicodeScript.of(c) == UnicodeScript.GEORGIAN);
  }

  /** Whether a word is a sign that can end a sentence, in any script. */
  public static boolean isStop(String word) {
    return word.length() == 1 && (SHARED_STOPS.contains(word) || OWN_STOPS.contains(word));
  }

  private static boolean isGreekQuestionMark(List<String> words, int at) {
    return words.get(at).equals(";")
        && UnicodeScript.of(words.get(at - 1).codePointAt(0)) == UnicodeScript.GREEK;
  }

  /** Titles, initials, and dotted forms such as U.S. A Korean syllable is a word. */
  private static boolean isAbbreviation(String word) {
    char first = word.charAt(0);
    return (word.length() == 1
            && Character.isLetter(first)
            && UnicodeScript.of(first) != UnicodeScript.HANGUL)
        || (word.length() > 2
            && word.length() < 8
            && word.charAt(1) == '.'
            && !Words.isNumber(word))
        || ABBREVIATIONS.contains(Words.fold(word));
  }

  /** The number of a list item, or one of German, where a noun with its capital follows. */
  private static boolean isOrdinal(List<String> words, int start, int stop) {
    String number = words.get(stop - 1);
    if (stop - 1 == start) {
      return Words.isNumber(number);
    }
    boolean saysAge = stop > 2 && words.get(stop - 3).equals("I");
    return ORDINAL.matcher(number).matches()
        && ((BEFORE_ORDINAL.contains(Words.fold(words.get(stop - 2))) && !saysAge)
            || AFTER_ORDINAL.contains(words.get(stop + 1)));
  }
}
