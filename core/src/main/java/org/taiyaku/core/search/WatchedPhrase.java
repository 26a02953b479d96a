package org.taiyaku.core.search;

import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Script;

/**
 * A run of pieces that a search looks for. It is found by its characters, because a network can
 * spell the same text in many ways.
 */
final class WatchedPhrase {
  // A shorter term turns up by chance in other words: "art" in "article", "mode" in "commode".
  private static final int MIN_INFLECTED = 4;
  private static final int MIN_IN_COMPOUND = 5;

  private final int[] pieces;
  private final String text;
  // The length of the text after each piece.
  private final int[] ends;
  private final boolean verbatim;

  /** A verbatim phrase is a whole word in this very case. Any other may be inflected. */
  WatchedPhrase(Sentence words, PieceSpelling spelling, boolean verbatim) {
    this.verbatim = verbatim;
    pieces = spelling.spell(words);
    ends = new int[pieces.length];
    var written = new StringBuilder();
    for (int k = 0; k < pieces.length; k++) {
      String piece = spelling.text(pieces[k]);
      ends[k] = written.append(k == 0 ? piece.stripLeading() : piece).length();
    }
    text = written.toString();
  }

  String text() {
    return text;
  }

  /** The number of pieces. */
  int size() {
    return pieces.length;
  }

  int piece(int index) {
    return pieces[index];
  }

  /** Whether the text can be told from other phrases that the network cannot spell. */
  boolean isSpelled() {
    return text.indexOf(PieceSpelling.UNKNOWN) < 0;
  }

  /** How often the phrase occurs in a text, whose ends count as the ends of words. */
  int countIn(String written) {
    int count = 0;
    for (int at = 0; at + text.length() <= written.length(); at++) {
      if (beginsAt(written, at, text.length())
          && (mayGrow(MIN_INFLECTED) || isBoundary(written, at + text.length()))) {
        count++;
        at += text.length() - 1;
      }
    }
    return count;
  }

  /** How many of the phrase's pieces, short of all, a text ends with. */
  int begunIn(String written) {
    for (int count = pieces.length - 1; count > 0; count--) {
      int length = ends[count - 1];
      if (length == 0
          ? written.endsWith(" ")
          : beginsAt(written, written.length() - length, length)) {
        return count;
      }
    }
    return 0;
  }

  private boolean beginsAt(String written, int at, int length) {
    return written.regionMatches(!verbatim, at, text, 0, length)
        && (mayGrow(MIN_IN_COMPOUND) || isBoundary(written, at));
  }

  private boolean mayGrow(int minLength) {
    return !verbatim && text.length() >= minLength;
  }

  private static boolean isBoundary(String written, int at) {
    return at == 0
        || at == written.length()
        || Script.of(written.codePointBefore(at)) != Script.SPACED
        || Script.of(written.codePointAt(at)) != Script.SPACED;
  }
}
