package org.taiyaku.core.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;

/**
 * The search for one sentence. The beam narrows by one each time that a hypothesis in it ends.
 *
 * <p>Under constraints a hypothesis may end only when its {@link Guide} is met. Beside the beam run
 * a few <i>reserves</i>: hypotheses that score too low for it, but have come further towards the
 * constraints than any that scores higher (after Post and Vilar 2018, who share one beam among such
 * banks). So a network that would meet them unasked keeps its whole beam, and one that would not is
 * led to the place where a phrase costs least.
 *
 * @param <S> the network's state
 */
public final class Beam<S> implements Decoding<S> {
  /** The widest beam. */
  public static final int MAX_WIDTH = 1000;

  private static final int MAX_RESERVES = 8;
  // Further pieces to look at, in case the guide refuses the likeliest.
  private static final int SPARE_PIECES = 4;
  private static final Comparator<Candidate> WORST_FIRST =
      Comparator.comparingDouble(Candidate::score)
          .thenComparingInt(candidate -> -candidate.from)
          .thenComparingInt(candidate -> -candidate.piece);

  private final Markers markers;
  private final int width;
  private final int cap;
  private final Hints hints;
  private final List<Prefix> finished = new ArrayList<>();
  private final PriorityQueue<Candidate> best = new PriorityQueue<>(WORST_FIRST);
  private final TreeMap<Integer, Candidate> bestByProgress = new TreeMap<>();
  private List<Live<S>> live;
  private int room;
  private int length;

  /** A hypothesis, with the pieces to weigh however unlikely: the end marker, then the rest. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Live<S>(Row<S> row, Guide guide, int[] named, Map<Integer, Double> rewards) {}

  /** A live hypothesis, given by its index, with one more piece. */
  private record Candidate(double score, int from, int piece, double logProbability, Guide guide) {}

  /** Searches for {@code width} translations of 1 to {@code cap} pieces. */
  public Beam(S state, Markers markers, int width, int cap) {
    this(state, markers, width, cap, Guide.NONE, Hints.NONE);
  }

  /**
   * The same, under constraints. The pieces that they require come on top of the cap, and the
   * reserves that end on top of the width.
   */
  public Beam(S state, Markers markers, int width, int cap, Guide guide, Hints hints) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException("the beam must be from 1 to " + MAX_WIDTH);
    }
    this.markers = markers;
    this.width = width;
    this.cap = cap + guide.goal();
    this.hints = hints;
    room = width;
    live = List.of(live(state, Prefix.empty(markers.start()), guide));
  }

  private Live<S> live(S state, Prefix prefix, Guide guide) {
    Map<Integer, Double> rewards = hints.after(prefix);
    int[] named = {markers.end()};
    int count = room + markers.banned().size() + (length == 0 ? 1 : 0);
    if (guide != Guide.NONE || !rewards.isEmpty()) {
      IntStream wanted =
          IntStream.concat(guide.pressed(), rewards.keySet().stream().mapToInt(p -> p));
      named = IntStream.concat(Arrays.stream(named), wanted).distinct().toArray();
      count += SPARE_PIECES;
    }
    return new Live<>(
        new Row<>(state, prefix, new NextPieces(count, named)), guide, named, rewards);
  }

  @Override
  public List<Row<S>> rows() {
    return live.stream().map(Live::row).toList();
  }

  @Override
  public void advance(List<Outcome<S>> outcomes) {
    for (int from = 0; from < live.size(); from++) {
      consider(from);
    }
    List<Candidate> kept = new ArrayList<>(best);
    kept.sort(WORST_FIRST.reversed());
    room -= (int) kept.stream().filter(candidate -> candidate.piece == markers.end()).count();
    kept.addAll(reserves(kept));
    if (kept.isEmpty() && finished.isEmpty()) {
      // The constraints cannot be met. Some translation is better than none.
      kept.add(new Candidate(0, 0, markers.end(), live.get(0).row.next().named(0), Guide.NONE));
    }
    length++;
    var next = new ArrayList<Live<S>>();
    for (Candidate candidate : kept) {
      Live<S> from = live.get(candidate.from);
      Outcome<S> outcome = outcomes.get(candidate.from);
      double reward = from.rewards.getOrDefault(candidate.piece, 0.0);
      Prefix prefix =
          from.row
              .prefix()
              .then(candidate.piece, candidate.logProbability, reward, outcome.attention());
      if (candidate.piece == markers.end()) {
        finished.add(prefix.cut(length > cap));
      } else if (room > 0 && !isOutranked(prefix)) {
        next.add(live(outcome.state(), prefix, candidate.guide));
      }
    }
    best.clear();
    bestByProgress.clear();
    live = next;
  }

  /** Whether enough reserves have ended above this prefix to fill the list without it. */
  private boolean isOutranked(Prefix prefix) {
    return finished.size() >= width
        && finished.stream().filter(ended -> ended.score() >= prefix.score()).count() >= width;
  }

  private void consider(int from) {
    Live<S> hypothesis = live.get(from);
    NextPieces next = hypothesis.row.next();
    // A hypothesis that is done but for the constraints could only ramble until it met them.
    boolean done = !hypothesis.guide.isMet() && next.isLikeliest(0);
    for (int n = 0; n < hypothesis.named.length; n++) {
      offer(from, hypothesis.named[n], next.named(n));
    }
    if (!done || length == 0) {
      next.forEachOther((piece, logProbability) -> offer(from, piece, logProbability));
    }
  }

  private void offer(int from, int piece, double logProbability) {
    Live<S> hypothesis = live.get(from);
    double score = hypothesis.row.prefix().score() + logProbability;
    score += hypothesis.rewards.isEmpty() ? 0 : hypothesis.rewards.getOrDefault(piece, 0.0);
    boolean tooLow = best.size() == room && score < best.element().score;
    if ((tooLow && hypothesis.guide == Guide.NONE) || !isAllowed(hypothesis.guide, piece)) {
      return;
    }
    Guide guide = hypothesis.guide.after(piece);
    if (guide == null) {
      return;
    }
    var candidate = new Candidate(score, from, piece, logProbability, guide);
    // A reserve that ended before the network would have it end would win by being short.
    boolean early = piece == markers.end() && length < cap && !hypothesis.row.next().isLikeliest(0);
    if (guide.progress() > 0 && !early) {
      bestByProgress.merge(
          guide.progress(), candidate, (a, b) -> WORST_FIRST.compare(a, b) < 0 ? b : a);
    }
    best.add(candidate);
    if (best.size() > room) {
      best.remove();
    }
  }

  private boolean isAllowed(Guide guide, int piece) {
    if (piece == markers.end()) {
      // A translation is never empty.
      return guide.isMet() && (length > 0 || cap == 0);
    }
    return length < cap && !markers.banned().contains(piece);
  }

  /** The candidates outside the beam that none beats in both score and progress. */
  private List<Candidate> reserves(List<Candidate> inBeam) {
    int reached = inBeam.stream().mapToInt(each -> each.guide.progress()).max().orElse(0);
    var furthestFirst = new ArrayList<Candidate>();
    for (Candidate candidate : bestByProgress.descendingMap().headMap(reached).values()) {
      if (furthestFirst.isEmpty()
          || candidate.score > furthestFirst.get(furthestFirst.size() - 1).score) {
        furthestFirst.add(candidate);
      }
    }
    if (furthestFirst.size() > MAX_RESERVES) {
      // The furthest makes sure of an end, and the likeliest of a good one.
      furthestFirst.subList(1, furthestFirst.size() - MAX_RESERVES + 1).clear();
    }
    return furthestFirst;
  }

  @Override
  public List<Prefix> finished() {
    return finished.stream().sorted(Comparator.comparingDouble(prefix -> -prefix.score())).toList();
  }
}
