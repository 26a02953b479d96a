package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.score.ScoredDraft;

/**
 * A draft and how it came about.
 *
 * @param action what made the draft
 * @param example the place in the memory of the example that the trail starts from, or -1
 */
public record Trail(ScoredDraft draft, String action, @Nullable Trail previous, int example)
    implements PieceTranslation {
  public static final int NO_EXAMPLE = -1;

  public Trail then(String nextAction, ScoredDraft next) {
    return new Trail(next, nextAction, this, example);
  }

  @Override
  public double score() {
    return draft.score();
  }

  @Override
  public double[] features() {
    return draft.features();
  }

  @Override
  public int casingExample() {
    return example;
  }

  @Override
  public List<SearchStep> steps(Piece piece, Supplier<Wording> wording) {
    var steps = new ArrayList<SearchStep>();
    for (Trail at = this; at != null; at = at.previous) {
      List<String> words = wording.get().append(at.draft, piece.from(), example).words();
      steps.add(0, new SearchStep(at.action, piece.from(), piece.to(), words, at.score()));
    }
    return steps;
  }
}
