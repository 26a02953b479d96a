package org.taiyaku.pretrained.encoder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.pretrained.pieces.PieceTokenizer;
import org.taiyaku.pretrained.pieces.TextPiece;

/** A text in the model's pieces. A word may have several, and a piece may span several words. */
final class CutText {
  // WordPiece gives up on a run of over 100 characters, which in Thai is an ordinary clause.
  private static final int MAX_RUN = 80;

  private final Sentence sentence;
  private final List<TextPiece> pieces;
  // Each word's pieces run from the first to the end, exclusive.
  private final int[] firstPiece;
  private final int[] endPiece;

  CutText(Sentence sentence, PieceTokenizer tokenizer) {
    this.sentence = sentence;
    // Words are written as models know them, so that a decomposed accent changes nothing.
    var text = new StringBuilder();
    var starts = new int[sentence.size()];
    var ends = new int[sentence.size()];
    for (int word = 0, runStart = 0; word < sentence.size(); word++) {
      if (word > 0 && (!sentence.gapBefore(word).isEmpty() || text.length() - runStart > MAX_RUN)) {
        runStart = text.append(' ').length();
      }
      starts[word] = text.length();
      ends[word] = text.append(sentence.word(word)).length();
    }
    pieces = tokenizer.cut(text.toString());
    firstPiece = new int[sentence.size()];
    endPiece = new int[sentence.size()];
    for (int word = 0, first = 0, end = 0; word < sentence.size(); word++) {
      while (first < pieces.size() && pieces.get(first).end() <= starts[word]) {
        first++;
      }
      while (end < pieces.size() && pieces.get(end).start() < ends[word]) {
        end++;
      }
      firstPiece[word] = first;
      endPiece[word] = Math.max(first, end);
    }
  }

  Sentence sentence() {
    return sentence;
  }

  /** The part of a list, with an item for each piece, that belongs to a word. */
  <T> List<T> ofWord(List<T> items, int word) {
    return items.subList(firstPiece[word], endPiece[word]);
  }

  List<TextPiece> pieces() {
    return pieces;
  }

  /**
   * Every piece once, in runs of at most {@code capacity}. A run ends with a sentence if it can,
   * and otherwise with a word. A text with no pieces is one empty run.
   */
  List<List<TextPiece>> windows(int capacity) {
    if (pieces.size() <= capacity) {
      return List.of(pieces);
    }
    var sentenceStarts = new BitSet();
    var wordStarts = new BitSet();
    Sentences.split(sentence.words(), sentence::gapBefore)
        .forEach(range -> sentenceStarts.set(firstPiece[range.start()]));
    for (int first : firstPiece) {
      wordStarts.set(first);
    }
    var windows = new ArrayList<List<TextPiece>>();
    for (int from = 0, to; from < pieces.size(); from = to) {
      to = Math.min(pieces.size(), from + capacity);
      if (to < pieces.size()) {
        int sentenceStart = sentenceStarts.previousSetBit(to);
        int wordStart = wordStarts.previousSetBit(to);
        to = sentenceStart > from ? sentenceStart : wordStart > from ? wordStart : to;
      }
      windows.add(pieces.subList(from, to));
    }
    return windows;
  }
}
