package org.taiyaku.smt.decode;

import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.smt.StatisticalTranslation.Step;

/** What a search found for one piece of the input. */
sealed interface Found permits Trail, Derivation {
  /** The words and their links. */
  Draft draft();

  double score();

  /** The value of each feature that the score weighs. */
  double[] features();

  /** The place in the memory of the example that the search started from, or -1. */
  int example();

  /** The place of the example whose use of capitals to follow, or -1. */
  int casingExample();

  /** How the translation came about. */
  List<Step> steps(Piece piece, Supplier<Wording> wording);
}
