package org.taiyaku.pretrained.pieces;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Cuts a text into the pieces whose log-probabilities have the greatest sum (Kudo 2018), by the
 * Viterbi algorithm. A run of characters that no piece covers becomes one unknown piece.
 */
public final class Unigram {
  /** What SentencePiece writes for a space, at the start of the word that follows. */
  public static final String WORD_START = "▁";

  private static final double UNKNOWN_PENALTY = 10;
  // SentencePiece's trainer allows no longer piece.
  private static final int MAX_PIECE_LENGTH = 512;

  private final Map<String, Integer> ids;
  private final double[] scores;
  private final int unknown;
  private final double unknownScore;
  private final int longest;

  /**
   * Takes the pieces in the order of their ids.
   *
   * @param isControl the ids of pieces such as {@code </s>}, which no text can spell
   */
  public Unigram(List<String> pieces, double[] scores, int unknown, IntPredicate isControl) {
    this.ids = new HashMap<>(2 * pieces.size());
    this.scores = scores.clone();
    this.unknown = unknown;
    this.unknownScore = Arrays.stream(scores).min().orElse(0) - UNKNOWN_PENALTY;
    int length = 2;
    for (int id = 0; id < pieces.size(); id++) {
      if (id != unknown && !isControl.test(id)) {
        ids.put(pieces.get(id), id);
        length = Math.max(length, pieces.get(id).length());
      }
    }
    this.longest = Math.min(length, MAX_PIECE_LENGTH);
  }

  /** The pieces of a text that is normalised, with {@link #WORD_START} for its spaces. */
  public List<TextPiece> cut(TracedText input) {
    String text = input.text();
    // For each prefix of the text: its best sum, and the last piece on the way to it.
    var best = new double[text.length() + 1];
    var lastStart = new int[text.length() + 1];
    var lastId = new int[text.length() + 1];
    Arrays.fill(lastStart, -1);
    for (int from = 0, next; from < text.length(); from = next) {
      next = text.offsetByCodePoints(from, 1);
      for (int to = next; to <= Math.min(text.length(), from + longest); to++) {
        Integer id = ids.get(text.substring(from, to));
        if (id == null && to != next) {
          continue;
        }
        double sum = best[from] + (id == null ? unknownScore : scores[id]);
        if (lastStart[to] < 0 || sum > best[to]) {
          best[to] = sum;
          lastStart[to] = from;
          lastId[to] = id == null ? unknown : id;
        }
      }
    }
    var pieces = new ArrayList<TextPiece>();
    for (int to = text.length(), from; to > 0; to = from) {
      from = lastStart[to];
      while (lastId[to] == unknown && from > 0 && lastId[from] == unknown) {
        from = lastStart[from];
      }
      pieces.add(input.piece(lastId[to], from, to));
    }
    Collections.reverse(pieces);
    return pieces;
  }
}
