package org.taiyaku.smt.search;

import static org.taiyaku.smt.memory.CommonWords.UNMATCHED;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.memory.CommonWords;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Terms;

/**
 * A span of the input that is translated by itself. Cutting keeps time linear in a long sentence.
 *
 * @param guide the matching part of an example that is close to the whole input, if there is one
 */
public record Piece(int from, int to, @Nullable Example guide) {
  private static final int SHORTEST = 10;
  private static final int LONGEST = 30;
  private static final int THROUGH_A_TERM = 100_000;

  /** Cuts at punctuation, and where the example's links let its translation be cut too. */
  static List<Piece> cut(List<String> words, int[] ids, @Nullable Example example, Terms terms) {
    int[] partners = example == null ? new int[0] : CommonWords.of(ids, example.source);
    var pieces = new ArrayList<Piece>();
    var start = new Cut(0, 0, 0, 0);
    while (ids.length - start.input > PreparedPiece.MAX_WORDS) {
      var best = new Cut(0, 0, 0, Integer.MAX_VALUE);
      for (int at = start.input + SHORTEST; at <= start.input + LONGEST; at++) {
        Cut cut = example == null ? new Cut(at, 0, 0, 0) : through(example, partners, start, at);
        cut =
            new Cut(
                at,
                cut.source,
                cut.target,
                cut.cost + awkwardness(words.get(at - 1)) + (terms.joins(at) ? THROUGH_A_TERM : 0));
        best = cut.cost <= best.cost ? cut : best;
      }
      pieces.add(between(start, best, example));
      start = best;
    }
    Cut end =
        example == null
            ? new Cut(ids.length, 0, 0, 0)
            : new Cut(ids.length, example.source.length, example.target.length, 0);
    pieces.add(between(start, end, example));
    return pieces;
  }

  /** Positions in the input and in the two sides of the example. */
  private record Cut(int input, int source, int target, int cost) {}

  private static int awkwardness(String lastWord) {
    return lastWord.matches("[.!?;。！？；]") ? 0 : Words.isPunctuation(lastWord) ? 1 : 2;
  }

  private static Cut through(Example example, int[] partners, Cut previous, int at) {
    int matched = at - 1;
    while (matched >= previous.input && partners[matched] == UNMATCHED) {
      matched--;
    }
    int source = matched < previous.input ? previous.source : partners[matched] + 1;
    // Moving the cut past a target word mends its links from the left, and breaks the others.
    var change = new int[example.target.length];
    int broken = 0;
    for (int link = 0; link < example.linkCount(); link++) {
      if (example.linkSource(link) >= previous.source
          && example.linkTarget(link) >= previous.target) {
        boolean fromLeft = example.linkSource(link) < source;
        change[example.linkTarget(link)] += fromLeft ? -1 : 1;
        broken += fromLeft ? 1 : 0;
      }
    }
    int target = previous.target;
    int fewest = broken;
    for (int i = previous.target; i < change.length; i++) {
      broken += change[i];
      if (broken < fewest) {
        fewest = broken;
        target = i + 1;
      }
    }
    return new Cut(at, source, target, 3 * fewest + (matched == at - 1 ? 0 : 3));
  }

  private static Piece between(Cut start, Cut end, @Nullable Example example) {
    return new Piece(
        start.input,
        end.input,
        example == null || start.source == end.source || start.target == end.target
            ? null
            : example.slice(start.source, end.source, start.target, end.target));
  }
}
