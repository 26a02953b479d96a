package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.PreparedPiece;

/**
 * A sentence's pieces with their evidence, which any number of searches may use in turn. An
 * instance belongs to one thread.
 */
public final class PreparedSentence {
  private final List<Piece> pieces;
  private final List<PreparedPiece> inputs;
  private final Supplier<Wording> wording;

  PreparedSentence(List<Piece> pieces, List<PreparedPiece> inputs, Supplier<Wording> wording) {
    this.pieces = pieces;
    this.inputs = inputs;
    this.wording = wording;
  }

  /** Up to {@code count} translations with different words, best first; at least one. */
  public List<Decoded> decode(Search search, double[] weights, int count, Workers workers) {
    var lists = new ArrayList<List<PieceTranslation>>();
    for (PreparedPiece input : inputs) {
      lists.add(List.copyOf(search.search(input, weights, count, workers)));
    }
    // The runners-up differ from the best in one piece.
    record Change(int piece, PieceTranslation found, double loss) {}
    var changes = new ArrayList<Change>();
    for (int p = 0; p < lists.size(); p++) {
      List<PieceTranslation> list = lists.get(p);
      for (PieceTranslation found : list.subList(p == 0 ? 0 : 1, list.size())) {
        changes.add(new Change(p, found, list.get(0).score() - found.score()));
      }
    }
    changes.sort(Comparator.comparingDouble(Change::loss));
    var results = new ArrayList<Decoded>();
    for (Change change : changes.subList(0, Math.min(count, changes.size()))) {
      var parts = new ArrayList<>(lists.stream().map(list -> list.get(0)).toList());
      parts.set(change.piece, change.found);
      results.add(new Decoded(pieces, parts, wording));
    }
    return results;
  }
}
