package org.taiyaku.nmt.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;

/** Shares sentences out in batches that fill the matrix kernel and stay small in memory. */
public final class Batching {
  private static final int MAX_ROWS = 160;
  private static final int MAX_PIECES = 768;

  private Batching() {}

  /**
   * Applies {@code work} to the indices 0 to {@code count - 1}, batch by batch, and joins the
   * results.
   *
   * @param rowsEach how many decoder rows a sentence takes
   * @param pieces how many pieces the sentence at an index has
   */
  public static <R> List<R> map(
      int count,
      int rowsEach,
      IntUnaryOperator pieces,
      Workers workers,
      Function<List<Integer>, List<R>> work) {
    int evenShare = (count + workers.threads() - 1) / workers.threads();
    int limit = Math.max(1, Math.min(MAX_ROWS / rowsEach, evenShare));
    var batches = new ArrayList<List<Integer>>();
    for (int first = 0; first < count; ) {
      int end = first;
      for (int total = 0; end < count && end - first < limit && total < MAX_PIECES; end++) {
        total += pieces.applyAsInt(end);
      }
      batches.add(IntStream.range(first, end).boxed().toList());
      first = end;
    }
    return workers.map(batches, work).stream().flatMap(List::stream).toList();
  }
}
