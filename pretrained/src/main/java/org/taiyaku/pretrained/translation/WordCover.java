package org.taiyaku.pretrained.translation;

import java.util.List;
import java.util.function.IntFunction;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;
import org.taiyaku.pretrained.pieces.TextPiece;

/**
 * Which words each piece of a text covers. The network cuts text in its own way, so a word may have
 * many pieces, and a piece such as ")." many words.
 */
final class WordCover {
  private final int words;
  // Piece p covers the words from first[p] to end[p], exclusive. A lone space covers none.
  private final int[] first;
  private final int[] end;

  /** Takes pieces and words in rising order, with offsets into one text. */
  WordCover(List<TextPiece> pieces, int words, IntFunction<Span> word) {
    this.words = words;
    first = new int[pieces.size()];
    end = new int[pieces.size()];
    int next = 0;
    for (int p = 0; p < first.length; p++) {
      while (next < words && word.apply(next).end() <= pieces.get(p).start()) {
        next++;
      }
      first[p] = next;
      end[p] = next;
      while (end[p] < words && word.apply(end[p]).start() < pieces.get(p).end()) {
        end[p]++;
      }
    }
  }

  /** The same for pieces of a sentence's own text. */
  static WordCover of(List<TextPiece> pieces, Sentence sentence) {
    return new WordCover(
        pieces, sentence.size(), w -> new Span(sentence.start(w), sentence.end(w)));
  }

  /** The first word that a piece covers, or else the nearest after it; −1 in a text with none. */
  int word(int piece) {
    return Math.min(first[piece], words - 1);
  }

  boolean coversAWord(int piece) {
    return end[piece] > first[piece];
  }

  /** Shares each piece's value out among its words. */
  double[] sums(double[] byPiece) {
    var sums = new double[words];
    for (int p = 0; p < first.length && words > 0; p++) {
      int count = Math.max(1, end[p] - first[p]);
      for (int w = word(p); w < word(p) + count; w++) {
        sums[w] += byPiece[p] / count;
      }
    }
    return sums;
  }

  /** The mean value of each word's pieces, or {@code otherwise} for a word that has none. */
  double[] means(double[] byPiece, double otherwise) {
    var means = new double[words];
    var counts = new int[words];
    for (int p = 0; p < first.length; p++) {
      for (int w = first[p]; w < end[p]; w++) {
        means[w] += byPiece[p];
        counts[w]++;
      }
    }
    for (int w = 0; w < words; w++) {
      means[w] = counts[w] == 0 ? otherwise : means[w] / counts[w];
    }
    return means;
  }
}
