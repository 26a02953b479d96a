package org.taiyaku.core.search;

import java.util.List;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;

/**
 * One sentence's way through a network: a {@link Beam}, or a {@link ForcedDecoding}.
 *
 * @param <S> the network's state
 */
public interface Decoding<S> {
  /** The hypotheses that need a step. There are none once the work is done. */
  List<Row<S>> rows();

  /** Takes the step's outcome for each of {@link #rows}. */
  void advance(List<Outcome<S>> outcomes);

  /** The hypotheses that have ended, the best first. */
  List<Prefix> finished();
}
