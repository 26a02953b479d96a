package org.taiyaku.translating;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.core.text.Words;

/** Tells a line break inside a sentence from one between two items, and puts such breaks back. */
final class LineWraps {
  // A line of this many characters probably ended because it was full.
  private static final int FULL_LINE = 40;
  private static final Pattern ONE_BREAK = Pattern.compile(" *\r?\n *");

  private LineWraps() {}

  /**
   * Whether a line runs on into the next. A small letter at the start of the next says so; a
   * capital, or a script with no case, needs a stop at the end of the text too.
   *
   * @param start the line's first word
   * @param next the next line's first word
   */
  static boolean runsOn(Sentence text, int start, int next) {
    String last = text.surface(next - 1);
    String first = text.surface(next);
    if (!ONE_BREAK.matcher(text.gapBefore(next)).matches()
        || next - start < 2
        || (Words.isPunctuation(last) && !last.matches("[,、，'\"”’»)]"))
        || Words.isPunctuation(first)
        || first.startsWith("-")) {
      return false;
    }
    int letter = first.codePointAt(0);
    if (Character.isLowerCase(letter)) {
      return true;
    }
    boolean full = text.end(next - 1) - text.start(start) >= FULL_LINE;
    return (full || !Character.isUpperCase(letter))
        && Sentences.isStop(text.surface(text.size() - 1));
  }

  /** The same words on one line. */
  static Sentence unwrap(Sentence words) {
    var text = new StringBuilder();
    var bounds = new int[2 * words.size()];
    for (int j = 0; j < words.size(); j++) {
      String gap = words.gapBefore(j);
      bounds[2 * j] = text.append(gap.contains("\n") ? " " : gap).length();
      bounds[2 * j + 1] = text.append(words.surface(j)).length();
    }
    return new Sentence(text.toString(), bounds);
  }

  /** Breaks a translation as often as its source, and about as far along. */
  static String rewrap(Sentence translation, Sentence source) {
    boolean spaced = translation.text().contains(" ");
    List<Integer> places =
        IntStream.range(1, translation.size())
            .filter(i -> translation.gapBefore(i).matches(spaced ? " +" : ""))
            .filter(i -> !Words.isPunctuation(translation.surface(i)))
            .boxed()
            .toList();
    double scale = (double) translation.text().length() / source.text().length();
    var text = new StringBuilder();
    int copied = 0;
    for (int j = 1, next = 0; j < source.size() && next < places.size(); j++) {
      if (source.gapBefore(j).contains("\n")) {
        double aim = scale * source.start(j);
        while (next + 1 < places.size()
            && translation.start(places.get(next)) + translation.start(places.get(next + 1))
                < 2 * aim) {
          next++;
        }
        int word = places.get(next++);
        text.append(translation.text(), copied, translation.end(word - 1))
            .append(source.gapBefore(j));
        copied = translation.start(word);
      }
    }
    return text.append(translation.text().substring(copied)).toString();
  }
}
