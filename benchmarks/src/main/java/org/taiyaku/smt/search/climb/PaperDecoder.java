package org.taiyaku.smt.search.climb;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.BestTrails;
import org.taiyaku.smt.search.Trail;

/**
 * The example-based decoder as Watanabe and Sumita describe it: align each of the closest examples'
 * translations to the input, climb from each with the seven operators, and take the best end point.
 * It lacks the example engine's other start and its phrase operator. Its settings change only the
 * search, so scores compare across them.
 *
 * @param alpha the share of tf-idf in the retrieval score
 * @param examples how many examples to climb from
 */
public record PaperDecoder(double alpha, int examples) implements ClimbingSearch {
  private static final List<Operator> SEVEN =
      Arrays.stream(Operator.values()).filter(o -> o != Operator.TRANSLATE_PHRASE).toList();

  @Override
  public List<Trail> endPoints(Scorer scorer, Workers workers) {
    PreparedPiece input = scorer.input;
    var starts = new Starts(scorer);
    var climber = new Climber(/* fullRescoring= */ false, workers);
    var best = new BestTrails(1);
    for (var hit : input.models.index().search(input.ids, examples, alpha, SentenceIndex.NONE)) {
      Example example = input.models.examples().get(hit.index());
      var start = new Trail(starts.aligned(example.target), "align the example", null, hit.index());
      best.offer(climber.climb(start, SEVEN));
    }
    return best.trails();
  }
}
