package org.taiyaku.smt.decode;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Example;

/**
 * The example-based decoder as Watanabe and Sumita describe it: align each of the closest examples'
 * translations to the input, climb from each with the seven operators, and take the best end point.
 * It lacks the example engine's other start and its phrase operator. Its settings change only the
 * search, so scores compare across them.
 *
 * @param alpha the share of tf-idf in the retrieval score
 * @param examples how many examples to climb from
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PaperDecoder(Decoder decoder, double[] weights, double alpha, int examples) {
  private static final List<Operator> SEVEN =
      Arrays.stream(Operator.values()).filter(o -> o != Operator.TRANSLATE_PHRASE).toList();

  /** The best translation of a sentence that is not empty. */
  public Decoded decode(Sentence source, Workers workers) {
    return decoder.byPieces(source, 1, input -> search(input, workers)).get(0);
  }

  private List<Trail> search(Input input, Workers workers) {
    var starts = new Starts(new Scorer(input, weights));
    var climber = new Climber(/* fullRescoring= */ false, workers);
    var best = new Shortlist(1);
    for (var hit : input.models.index().search(input.ids, examples, alpha, SentenceIndex.NONE)) {
      Example example = input.models.examples().get(hit.index());
      var start = new Trail(starts.aligned(example.target), "align the example", null, hit.index());
      best.offer(climber.climb(start, SEVEN));
    }
    return best.trails();
  }
}
