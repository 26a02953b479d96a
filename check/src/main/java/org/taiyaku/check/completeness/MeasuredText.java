package org.taiyaku.check.completeness;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Sentences;

/**
 * One side of a pair, with its lengths and the places where a passage is likely to start or end.
 */
public final class MeasuredText {
  private static final Set<String> STOPS = Set.of(".", "!", "?");
  private static final String PAUSES = ",;:()-–—，、；：（）،؛";

  /** The letters before each word, and in all. */
  private final double[] lettersBefore;

  /** The first word of each sentence, and then the number of words. */
  private final List<Integer> starts;

  /** Before each word and after the last: 2 between sentences, 1 at a pause, and else 0. */
  private final int[] breaks;

  /**
   * Measures a text that has words.
   *
   * @param ratio turns its letters into those of the translation's language
   */
  public MeasuredText(Sentence text, double ratio) {
    List<String> words = text.words();
    lettersBefore = new double[words.size() + 1];
    breaks = new int[words.size() + 1];
    for (int k = 0; k < words.size(); k++) {
      String word = words.get(k);
      lettersBefore[k + 1] = lettersBefore[k] + ratio * LengthNorm.letters(word);
      breaks[k + 1] = word.length() == 1 && PAUSES.contains(word) ? 1 : 0;
    }
    starts = sentenceStarts(text);
    starts.forEach(start -> breaks[start] = 2);
  }

  /** The first word of each sentence, and then the number of words. */
  static List<Integer> sentenceStarts(Sentence text) {
    List<String> words = text.words();
    var starts = new ArrayList<Integer>();
    for (Sentences.Range sentence : Sentences.split(words, text::gapBefore)) {
      starts.add(sentence.start());
      // Tokenised text may have no capitals, but its stops stand alone.
      for (int k = sentence.start() + 2; k < sentence.end(); k++) {
        boolean afterInitial = words.get(k - 1).equals(".") && words.get(k - 2).matches("[A-Za-z]");
        if (STOPS.contains(words.get(k - 1))
            && !afterInitial
            && !text.gapBefore(k - 1).isEmpty()
            && !text.gapBefore(k).isEmpty()
            && Character.isLetter(words.get(k).codePointAt(0))) {
          starts.add(k);
        }
      }
    }
    starts.add(words.size());
    return starts;
  }

  int words() {
    return breaks.length - 1;
  }

  int sentences() {
    return starts.size() - 1;
  }

  int sentenceStart(int sentence) {
    return starts.get(sentence);
  }

  int breakBefore(int word) {
    return breaks[word];
  }

  double letters() {
    return lettersBefore[words()];
  }

  double letters(int start, int end) {
    return lettersBefore[end] - lettersBefore[start];
  }
}
