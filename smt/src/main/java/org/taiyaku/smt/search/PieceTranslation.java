package org.taiyaku.smt.search;

import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.smt.score.ScoredDraft;

/** What a search found for one piece of the input. */
public interface PieceTranslation {
  /** The words and their links. */
  ScoredDraft draft();

  double score();

  /** The value of each feature that the score weighs. */
  double[] features();

  /** The place in the memory of the example that the search started from, or -1. */
  int example();

  /** The place of the example whose use of capitals to follow, or -1. */
  int casingExample();

  /** How the translation came about. */
  List<SearchStep> steps(Piece piece, Supplier<Wording> wording);
}
