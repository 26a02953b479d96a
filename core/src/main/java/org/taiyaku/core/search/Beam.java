package org.taiyaku.core.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;

/**
 * The search for one sentence. The beam narrows by one each time that a hypothesis ends.
 *
 * @param <S> the network's state
 */
public final class Beam<S> implements Decoding<S> {
  /** The widest beam. */
  public static final int MAX_WIDTH = 1000;

  private static final Comparator<Candidate> WORST_FIRST =
      Comparator.comparingDouble(Candidate::total)
          .thenComparingInt(candidate -> -candidate.row)
          .thenComparingInt(candidate -> -candidate.piece);

  private final Markers markers;
  private final int width;
  private final int cap;
  private final List<Prefix> finished = new ArrayList<>();
  private final PriorityQueue<Candidate> best = new PriorityQueue<>(WORST_FIRST);
  private List<Row<S>> rows;
  private int length;

  private record Candidate(double total, int row, int piece, double logProbability) {}

  /** Searches for up to {@code width} translations of 1 to {@code cap} pieces. */
  public Beam(S state, Markers markers, int width, int cap) {
    this.markers = markers;
    this.width = width;
    this.cap = cap;
    rows = List.of(row(state, Prefix.empty(markers.start())));
  }

  @Override
  public List<Row<S>> rows() {
    return rows;
  }

  private Row<S> row(S state, Prefix prefix) {
    int unusable = markers.banned().size() + (length == 0 ? 1 : 0);
    return new Row<>(
        state, prefix, new NextPieces(width - finished.size() + unusable, markers.end()));
  }

  @Override
  public void advance(List<Outcome<S>> outcomes) {
    for (int row = 0; row < rows.size(); row++) {
      consider(row);
    }
    length++;
    var live = new ArrayList<Row<S>>();
    for (Candidate candidate : best.stream().sorted(WORST_FIRST.reversed()).toList()) {
      Outcome<S> outcome = outcomes.get(candidate.row);
      Prefix next =
          rows.get(candidate.row)
              .prefix()
              .then(candidate.piece, candidate.logProbability, outcome.attention());
      if (candidate.piece == markers.end()) {
        finished.add(next);
      } else {
        live.add(row(outcome.state(), next));
      }
    }
    best.clear();
    rows = live;
  }

  private void consider(int row) {
    NextPieces next = rows.get(row).next();
    if (length == cap) {
      offer(row, markers.end(), next.named(0));
      return;
    }
    next.forEachLikely(
        (piece, logProbability) -> {
          // A translation is never empty.
          if (length > 0 || piece != markers.end()) {
            offer(row, piece, logProbability);
          }
        });
  }

  private void offer(int row, int piece, double logProbability) {
    double total = rows.get(row).prefix().total() + logProbability;
    int room = width - finished.size();
    if ((best.size() == room && total < best.element().total) || markers.banned().contains(piece)) {
      return;
    }
    best.add(new Candidate(total, row, piece, logProbability));
    if (best.size() > room) {
      best.remove();
    }
  }

  @Override
  public List<Prefix> finished() {
    return finished.stream().sorted(Comparator.comparingDouble(prefix -> -prefix.total())).toList();
  }
}
