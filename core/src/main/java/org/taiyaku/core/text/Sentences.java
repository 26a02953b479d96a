package org.taiyaku.core.text;

import static java.lang.Character.UnicodeScript.HANGUL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Finds the sentences on one line. When in doubt it does not cut. */
public final class Sentences {
  private static final String OPENERS = "([{（［「『【〈《“«";
  private static final String CLOSERS = ")]}）］」』】〉》”»";
  private static final Set<String> ABBREVIATIONS =
      Set.of(
          "mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "sra", "vs", "cf", "fig", "hon",
          "gen", "rev", "capt", "lt", "col", "sgt", "mme", "mlle", "mm", "hr", "fr", "nr", "bzw",
          "ca", "vgl", "ex", "approx", "inc", "ltd", "co", "corp", "dept", "vol");

  /** The words from {@code start} up to, but not including, {@code end}. */
  public record Range(int start, int end) {}

  private Sentences() {}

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
      String kind =
          isTag(word) ? Placeholders.name(word) : quote ? word : "#" + Math.max(opener, closer);
      List<Integer> waiting = open.computeIfAbsent(kind, k -> new ArrayList<>());
      if (opener >= 0 || Placeholders.opens(word) || (quote && waiting.isEmpty())) {
        waiting.add(i);
      } else if (!waiting.isEmpty()) {
        closers[waiting.remove(waiting.size() - 1)] = i;
      }
    }
    return closers;
  }

  private static boolean isTag(String word) {
    return Placeholders.opens(word) || Placeholders.closes(word);
  }

  private static boolean startsSentence(
      List<String> words, IntFunction<String> gapBefore, int start, int next) {
    String following = words.get(next);
    if (isStop(following) || CLOSERS.contains(following) || Placeholders.closes(following)) {
      return false;
    }
    String last = words.get(next - 1);
    if (isStop(last) && "。！？｡।".contains(last)) {
      return next - 1 > start;
    }
    boolean closed = last.equals("\"") || CLOSERS.contains(last) || Placeholders.closes(last);
    int stop = closed ? next - 2 : next - 1;
    if (stop <= start || !isStop(words.get(stop))) {
      return false;
    }
    boolean opened = "\"¿¡".contains(following) || OPENERS.contains(following) || isTag(following);
    int first = words.get(opened && next + 1 < words.size() ? next + 1 : next).codePointAt(0);
    if (Script.of(first).isUnspaced()) {
      return !closed && !words.get(stop).equals(".");
    }
    return (Character.isUpperCase(first) || Character.UnicodeScript.of(first) == HANGUL)
        && !gapBefore.apply(next).isEmpty()
        && !(words.get(stop).equals(".") && isAbbreviation(words.get(stop - 1), stop - 1 == start));
  }

  private static boolean isStop(String word) {
    return word.length() == 1 && ".!?。！？｡।".contains(word);
  }

  /** Titles, initials, dotted forms such as U.S, and the number of a list item. */
  private static boolean isAbbreviation(String word, boolean first) {
    return Words.isNumber(word)
        ? first
        : (word.length() == 1 && Character.isLetter(word.charAt(0)))
            || (word.length() > 2 && word.length() < 8 && word.charAt(1) == '.')
            || ABBREVIATIONS.contains(Words.fold(word));
  }
}
