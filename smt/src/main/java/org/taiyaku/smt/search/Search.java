package org.taiyaku.smt.search;

import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.FeatureSet;
import org.taiyaku.smt.score.PreparedPiece;

/**
 * One statistical decoder. It sees one piece of a sentence at a time; {@link SentenceDecoder} cuts
 * the input and words the result. Implementations are immutable, and carry their own effort.
 */
public interface Search {
  /** The features that this search's score weighs. */
  FeatureSet features();

  /**
   * From one to {@code count} translations with different words, best first.
   *
   * @param weights one for each of the {@link #features}
   */
  List<? extends PieceTranslation> search(
      PreparedPiece input, double[] weights, int count, Workers workers);
}
