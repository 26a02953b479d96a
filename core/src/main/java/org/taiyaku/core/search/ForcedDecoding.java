package org.taiyaku.core.search;

import java.util.List;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;

/**
 * Runs a network along a given translation, to learn its probability and attention.
 *
 * @param <S> the network's state
 */
public final class ForcedDecoding<S> implements Decoding<S> {
  private final int[] target;
  private Prefix prefix;
  private List<Row<S>> rows;
  private int length;

  /** Follows {@code target}, which is not empty, from a source's first state. */
  public ForcedDecoding(S state, Markers markers, int[] target) {
    this.target = target;
    prefix = Prefix.empty(markers.start());
    rows = List.of(new Row<>(state, prefix, new NextPieces(0, target[0])));
  }

  /** Decodes one pair by itself. {@link Batching#decode} is faster for many. */
  public static <S> Prefix run(
      StepFunction<S> network, Markers markers, int[] source, int[] target) {
    S state = network.start(List.of(source)).get(0);
    return Batching.alone(network, new ForcedDecoding<>(state, markers, target)).get(0);
  }

  @Override
  public List<Row<S>> rows() {
    return rows;
  }

  @Override
  public void advance(List<Outcome<S>> outcomes) {
    Outcome<S> outcome = outcomes.get(0);
    prefix = prefix.then(target[length++], rows.get(0).next().named(0), 0, outcome.attention());
    rows =
        length == target.length
            ? List.of()
            : List.of(new Row<>(outcome.state(), prefix, new NextPieces(0, target[length])));
  }

  @Override
  public List<Prefix> finished() {
    return List.of(prefix);
  }
}
