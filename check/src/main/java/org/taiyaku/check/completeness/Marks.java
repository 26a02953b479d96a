package org.taiyaku.check.completeness;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;

/** Turns one side's scores into the words and the passages to report. */
public final class Marks {
  /** A word is marked with the likeliest one if it scores this share as much. */
  private static final double NEARLY = 0.8;

  private Marks() {}

  /** The side's score; but with no word that could be named it is 0, and never flagged. */
  public static double score(Side side) {
    return content(side).findAny().isPresent() ? side.score() : 0;
  }

  private static IntStream content(Side side) {
    return IntStream.range(0, side.words().length).filter(k -> side.content()[k]);
  }

  /**
   * In a side that reaches the threshold, the content words that do, or else those that come
   * closest.
   */
  public static boolean[] words(Side side, double threshold) {
    var marked = new boolean[side.words().length];
    if (side.score() >= threshold) {
      double highest = content(side).mapToDouble(k -> side.words()[k]).max().orElse(0);
      double least = Math.min(threshold, Math.min(highest, NEARLY * highest));
      content(side).forEach(k -> marked[k] = side.words()[k] >= least);
    }
    return marked;
  }

  /** Each run of marked words, with the words of grammar between them. */
  public static List<Span> passages(Sentence text, Side side, boolean[] marked) {
    var passages = new ArrayList<Span>();
    boolean open = false;
    for (int k = 0; k < marked.length; k++) {
      if (marked[k]) {
        int start = open ? passages.remove(passages.size() - 1).start() : text.start(k);
        passages.add(new Span(start, text.end(k)));
      }
      open = marked[k] || (open && !side.content()[k]);
    }
    return passages;
  }
}
