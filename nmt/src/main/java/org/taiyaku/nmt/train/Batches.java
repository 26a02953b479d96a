package org.taiyaku.nmt.train;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Cuts examples into mini-batches of like length. */
public final class Batches {
  // Bounds a step's memory, which is mostly pieces × vocabulary, when sentences are long.
  private static final int MAX_PIECES = 1536;

  private Batches() {}

  /** Batches of at most {@code size} examples, in an order that the seed decides. */
  public static List<List<PiecePair>> shuffled(List<PiecePair> examples, int size, long seed) {
    var random = new Random(seed);
    var sorted = new ArrayList<>(examples);
    Collections.shuffle(sorted, random);
    sorted.sort(
        Comparator.<PiecePair>comparingInt(example -> example.target().length)
            .thenComparingInt(example -> example.source().length));
    var batches = new ArrayList<List<PiecePair>>();
    int first = 0;
    int pieces = 0;
    for (int i = 0; i < sorted.size(); i++) {
      pieces += Math.max(sorted.get(i).source().length, sorted.get(i).target().length);
      if (i + 1 - first == size || pieces >= MAX_PIECES || i + 1 == sorted.size()) {
        batches.add(sorted.subList(first, i + 1));
        first = i + 1;
        pieces = 0;
      }
    }
    Collections.shuffle(batches, random);
    return batches;
  }

  /** The number of target pieces, end markers included. */
  public static long targetPieces(List<PiecePair> examples) {
    return examples.stream().mapToLong(example -> example.target().length).sum();
  }
}
