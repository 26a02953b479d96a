package org.taiyaku.smt.score;

import java.util.function.IntPredicate;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Example;

/**
 * The target words of an example that translate some chosen source words and no others. Position -1
 * is the start of the sentence and the target's length is its end.
 */
public final class CoveredWords {
  private static final byte CHOSEN = 1;
  private static final byte FOREIGN = 2;
  // How many words without links may lean on a covered neighbour.
  private static final int REACH = 3;

  private final Example example;
  private final byte[] marks;

  /** The first target word with a link to a chosen word, or the target's length if none has. */
  final int first;

  /** The last such word, or -1. */
  final int last;

  public CoveredWords(Example example, IntPredicate chosen) {
    this.example = example;
    marks = new byte[example.target.length];
    int low = marks.length;
    int high = -1;
    for (int link = 0; link < example.linkCount(); link++) {
      int i = example.linkTarget(link);
      if (chosen.test(example.linkSource(link))) {
        marks[i] |= CHOSEN;
        low = Math.min(low, i);
        high = Math.max(high, i);
      } else {
        marks[i] |= FOREIGN;
      }
    }
    first = low;
    last = high;
  }

  /** Whether the chosen words and the words from first to last translate only each other. */
  boolean isPhrase() {
    for (int i = first; i <= last; i++) {
      if ((marks[i] & FOREIGN) != 0) {
        return false;
      }
    }
    return first <= last;
  }

  /** The first position that can be covered. */
  int from() {
    return Math.max(-1, first - REACH);
  }

  /** The position after the last that can be covered. */
  int to() {
    return Math.min(marks.length, last + REACH) + 1;
  }

  /** Whether a word has links to chosen words alone, or has none and is beside such a word. */
  public boolean covers(int i) {
    return mark(i) == 0 ? leansOn(i, -1) == CHOSEN || leansOn(i, 1) == CHOSEN : mark(i) == CHOSEN;
  }

  private int leansOn(int i, int direction) {
    int mark = 0;
    for (int distance = 1; distance <= REACH && mark == 0; distance++) {
      mark = mark(i + direction * distance);
    }
    return mark;
  }

  private int mark(int i) {
    return i >= 0 && i < marks.length ? marks[i] : 0;
  }

  int word(int i) {
    return i < 0 ? NgramModel.BEGIN : i == marks.length ? NgramModel.END : example.target[i];
  }
}
