package org.taiyaku.nmt.train;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Chooses the pieces that one batch's softmax runs over (Jean et al. 2015): the batch's own, and
 * each other piece w with the chance {@code π_w = min(1, c √count(w))}. One that is drawn stands
 * for {@code 1 / π_w} pieces, which makes the softmax's sum right on average.
 */
final class OutputSampler {
  private static final int BISECTIONS = 40;

  /** Some target pieces in rising order, and how many of the vocabulary each stands for. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Sample(int[] pieces, float[] standsFor) {
    /** The whole vocabulary. */
    static Sample all(int vocabulary) {
      var ones = new float[vocabulary];
      Arrays.fill(ones, 1);
      return new Sample(IntStream.range(0, vocabulary).toArray(), ones);
    }
  }

  private final double[] chances;

  /** Sets c so that about {@code size} pieces are drawn, or all of a smaller vocabulary. */
  OutputSampler(List<PiecePair> examples, int vocabulary, int size) {
    var counts = new long[vocabulary];
    examples.forEach(example -> Arrays.stream(example.target()).forEach(piece -> counts[piece]++));
    double[] roots = Arrays.stream(counts).mapToDouble(n -> Math.sqrt(n + 1.0)).toArray();
    double tooLow = 0;
    double enough = 1;
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (tooLow + enough) / 2;
      if (Arrays.stream(chances(roots, middle)).sum() < size) {
        tooLow = middle;
      } else {
        enough = middle;
      }
    }
    chances = chances(roots, enough);
  }

  private static double[] chances(double[] roots, double c) {
    return Arrays.stream(roots).map(root -> Math.min(1, c * root)).toArray();
  }

  Sample draw(List<PiecePair> batch, SplittableRandom random) {
    var own = new BitSet();
    batch.forEach(example -> Arrays.stream(example.target()).forEach(own::set));
    var pieces = new int[chances.length];
    var standsFor = new float[chances.length];
    int size = 0;
    for (int piece = 0; piece < chances.length; piece++) {
      double chance = own.get(piece) ? 1 : chances[piece];
      if (random.nextDouble() < chance) {
        pieces[size] = piece;
        standsFor[size++] = (float) (1 / chance);
      }
    }
    return new Sample(Arrays.copyOf(pieces, size), Arrays.copyOf(standsFor, size));
  }
}
