package org.taiyaku.nmt.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.search.Decoder.Outcome;
import org.taiyaku.nmt.search.Decoder.State;
import org.taiyaku.nmt.subword.Subwords;

/** The search for one sentence. The beam narrows by one each time that a hypothesis ends. */
public final class Beam {
  private static final Comparator<Candidate> WORST_FIRST =
      Comparator.comparingDouble(Candidate::total).thenComparingInt(candidate -> -candidate.order);

  private final Kernels kernels;
  private final int width;
  private final int cap;
  private final List<Prefix> finished = new ArrayList<>();
  private final PriorityQueue<Candidate> best = new PriorityQueue<>(WORST_FIRST);
  private List<State> live;
  private int length;
  private int offers;

  private record Candidate(double total, int order, Outcome outcome, int column, float logit) {}

  /** Searches for up to {@code width} translations of 1 to {@code cap} pieces. */
  public Beam(Kernels kernels, Source source, int width, int cap) {
    this.kernels = kernels;
    this.width = width;
    this.cap = cap;
    live = List.of(State.initial(source));
  }

  /** Takes one step in every beam, in one batch. Returns false if all of them had ended. */
  public static boolean step(Decoder decoder, List<Beam> beams) {
    var states = new ArrayList<State>();
    var owners = new ArrayList<Beam>();
    for (Beam beam : beams) {
      for (State state : beam.live) {
        states.add(state);
        owners.add(beam);
      }
    }
    if (states.isEmpty()) {
      return false;
    }
    decoder.step(states, (row, outcome, logits) -> owners.get(row).consider(outcome, logits));
    beams.forEach(Beam::advance);
    return true;
  }

  /** The hypotheses that have ended, the likeliest first. */
  public List<Prefix> finished() {
    return finished.stream().sorted(Comparator.comparingDouble(prefix -> -prefix.total())).toList();
  }

  private void consider(Outcome outcome, float[] logits) {
    if (length == cap) {
      offer(outcome, Subwords.END, logits[Subwords.END]);
      return;
    }
    if (length == 0) {
      logits[Subwords.END] = Float.NEGATIVE_INFINITY; // A translation is never empty.
    }
    int column = kernels.indexAbove(logits, 0, logitToBeat(outcome));
    while (column < logits.length) {
      offer(outcome, column, logits[column]);
      column = kernels.indexAbove(logits, column + 1, logitToBeat(outcome));
    }
  }

  /** No piece at or below this logit can enter the beam. */
  private float logitToBeat(Outcome outcome) {
    if (best.size() < width - finished.size()) {
      return Float.NEGATIVE_INFINITY;
    }
    double needed = best.element().total - outcome.from().prefix().total();
    return Math.nextDown((float) (needed + outcome.logNormalizer()));
  }

  private void offer(Outcome outcome, int column, float logit) {
    double total = outcome.from().prefix().total() + (logit - outcome.logNormalizer());
    best.add(new Candidate(total, offers++, outcome, column, logit));
    if (best.size() > width - finished.size()) {
      best.remove();
    }
  }

  private void advance() {
    live = new ArrayList<>();
    // Best first, so that the next step's bar is set high at once.
    for (Candidate candidate : best.stream().sorted(WORST_FIRST.reversed()).toList()) {
      State next = candidate.outcome.then(candidate.column, candidate.logit);
      if (next.prefix().piece() == Subwords.END) {
        finished.add(next.prefix());
      } else {
        live.add(next);
      }
    }
    best.clear();
    offers = 0;
    length++;
  }
}
