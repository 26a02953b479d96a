package org.taiyaku.nmt.train;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Sequences;

/** Dropout masks. Each sentence has its own random stream, so sharding a batch changes no mask. */
final class Dropout {
  private static final int BITS = 16;
  private static final int RANGE = 1 << BITS;

  private final int threshold;
  private final float kept;
  private final SplittableRandom[] streams;

  /** Drops a share {@code rate} of the units, with one seed for each sentence. */
  Dropout(double rate, long... seeds) {
    threshold = (int) (rate * RANGE);
    kept = (float) RANGE / (RANGE - threshold);
    streams = Arrays.stream(seeds).mapToObj(SplittableRandom::new).toArray(SplittableRandom[]::new);
  }

  /** Draws a mask with a row for each piece. */
  Mask draw(Sequences sequences, int columns) {
    float[][] factors = Tensors.zeros(sequences.pieces().length, columns);
    for (int row = 0; row < factors.length; row++) {
      fill(factors[row], streams[sequences.sentenceOf(row)]);
    }
    return new Mask(factors);
  }

  /** Draws a mask from the first stream. */
  Mask draw(int rows, int columns) {
    float[][] factors = Tensors.zeros(rows, columns);
    for (float[] row : factors) {
      fill(row, streams[0]);
    }
    return new Mask(factors);
  }

  private void fill(float[] factors, SplittableRandom random) {
    // A look-up, because a branch on random bits is mispredicted half the time.
    float[] choices = {kept, 0};
    long bits = 0;
    for (int u = 0; u < factors.length; u++) {
      bits = u % (Long.SIZE / BITS) == 0 ? random.nextLong() : bits >>> BITS;
      factors[u] = choices[((int) (bits & (RANGE - 1)) - threshold) >>> 31];
    }
  }

  /** Multiplies each unit by 0 or by 1 / (1 − rate), the same way forward and backward. */
  static final class Mask {
    private final float[][] factors;

    private Mask(float[][] factors) {
      this.factors = factors;
    }

    /** Masks the matrix in place and returns it. */
    float[][] apply(float[][] matrix) {
      for (int row = 0; row < matrix.length; row++) {
        Tensors.multiply(factors[row], matrix[row]);
      }
      return matrix;
    }
  }
}
