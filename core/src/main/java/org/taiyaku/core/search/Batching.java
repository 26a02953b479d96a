package org.taiyaku.core.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;

/**
 * Runs many sentences through a network in batches that fill the matrix kernel and stay small in
 * memory. A hypothesis that ends leaves its batch, and waiting sentences take the room. The longest
 * go first, so that the threads finish together.
 *
 * @param <S> the network's state
 */
public final class Batching<S> {
  private final Supplier<? extends StepFunction<S>> networks;
  private final int maxRows;
  private final int maxPieces;

  private record Active<S>(int sentence, Decoding<S> decoding) {}

  /**
   * Sets the size of a thread's batch. One sentence may exceed it alone.
   *
   * @param networks makes a step function for a thread
   * @param maxRows the most hypotheses
   * @param maxPieces the most source pieces
   */
  public Batching(Supplier<? extends StepFunction<S>> networks, int maxRows, int maxPieces) {
    this.networks = networks;
    this.maxRows = maxRows;
    this.maxPieces = maxPieces;
  }

  /** Takes one step in every decoding, in one batch. None of them may have ended. */
  public static <S> void step(StepFunction<S> network, List<? extends Decoding<S>> decodings) {
    var rows = new ArrayList<Row<S>>();
    decodings.forEach(decoding -> rows.addAll(decoding.rows()));
    List<Outcome<S>> outcomes = network.step(rows);
    int first = 0;
    for (Decoding<S> decoding : decodings) {
      int end = first + decoding.rows().size();
      decoding.advance(outcomes.subList(first, end));
      first = end;
    }
  }

  /** Steps one decoding to its end, and returns {@link Decoding#finished}. */
  public static <S> List<Prefix> alone(StepFunction<S> network, Decoding<S> decoding) {
    while (!decoding.rows().isEmpty()) {
      step(network, List.of(decoding));
    }
    return decoding.finished();
  }

  /**
   * Decodes every source, and returns the results in the sources' order.
   *
   * @param rowsEach how many hypotheses a sentence has at its widest
   * @param begin starts the decoding of the source at an index from its first state
   * @param end makes the result for an index from {@link Decoding#finished}
   */
  public <R> List<R> decode(
      List<int[]> sources,
      int rowsEach,
      BiFunction<Integer, S, Decoding<S>> begin,
      BiFunction<Integer, List<Prefix>, R> end,
      Workers workers) {
    Queue<Integer> waiting =
        new ArrayDeque<>(
            IntStream.range(0, sources.size())
                .boxed()
                .sorted(Comparator.comparingInt(s -> -sources.get(s).length))
                .toList());
    int evenShare = (sources.size() + workers.threads() - 1) / workers.threads();
    var results = new AtomicReferenceArray<R>(sources.size());
    workers.forEach(
        Math.min(workers.threads(), sources.size()),
        thread -> {
          StepFunction<S> network = networks.get();
          var batch = new ArrayList<Active<S>>();
          while (true) {
            workers.checkCancelled();
            List<Integer> joining = admit(waiting, sources, batch, rowsEach, evenShare);
            if (!joining.isEmpty()) {
              List<S> states = network.start(joining.stream().map(sources::get).toList());
              for (int k = 0; k < joining.size(); k++) {
                batch.add(new Active<>(joining.get(k), begin.apply(joining.get(k), states.get(k))));
              }
            } else if (batch.isEmpty()) {
              return;
            }
            step(network, batch.stream().map(Active::decoding).toList());
            for (Active<S> active : batch) {
              if (active.decoding.rows().isEmpty()) {
                results.set(
                    active.sentence, end.apply(active.sentence, active.decoding.finished()));
              }
            }
            batch.removeIf(active -> active.decoding.rows().isEmpty());
          }
        });
    return IntStream.range(0, sources.size()).mapToObj(results::get).toList();
  }

  /** Fills a batch once a quarter of it is free, so that the encoder too has rows enough. */
  private List<Integer> admit(
      Queue<Integer> waiting, List<int[]> sources, List<Active<S>> batch, int rowsEach, int share) {
    int rows = batch.stream().mapToInt(active -> active.decoding.rows().size()).sum();
    int pieces = batch.stream().mapToInt(active -> sources.get(active.sentence).length).sum();
    var joining = new ArrayList<Integer>();
    if (4 * rows > 3 * maxRows || 4 * pieces > 3 * maxPieces) {
      return joining;
    }
    synchronized (waiting) {
      while (!waiting.isEmpty() && batch.size() + joining.size() < share) {
        rows += rowsEach;
        pieces += sources.get(waiting.element()).length;
        if ((rows > maxRows || pieces > maxPieces) && batch.size() + joining.size() > 0) {
          break;
        }
        joining.add(waiting.remove());
      }
    }
    return joining;
  }
}
