package org.taiyaku.core.search;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.taiyaku.core.tensor.Kernels;

/**
 * What a search wants to know of one hypothesis's next piece: the likeliest few, and some that it
 * names. The logits may come in blocks, each while it is still in the cache, so that a whole row of
 * the output layer is never held.
 */
public final class NextPieces {
  // A heap with the least likely piece on top. Of two that tie, the earlier piece is the likelier.
  private final int[] pieces;
  private final float[] logits;
  private int size;

  private final int[] named;
  private final float[] namedLogits;

  // Σ exp(logit) = sum × exp(max), over the blocks so far.
  private float max = Float.NEGATIVE_INFINITY;
  private double sum;

  /** Takes a piece with its log-probability. */
  @FunctionalInterface
  interface Listener {
    void accept(int piece, double logProbability);
  }

  /** Wants the {@code count} likeliest pieces, and the named ones, which are distinct. */
  NextPieces(int count, int... named) {
    pieces = new int[count];
    logits = new float[count];
    this.named = named;
    namedLogits = new float[named.length];
    Arrays.fill(namedLogits, Float.NEGATIVE_INFINITY);
  }

  /** Reads the logits of the pieces from {@code firstPiece} on, and overwrites them. */
  public void read(Kernels kernels, float[] block, int firstPiece) {
    read(kernels, block, column -> firstPiece + column, piece -> piece - firstPiece);
  }

  /** Reads the logits of a shortlist of pieces, in rising order, and overwrites them. */
  public void read(Kernels kernels, float[] block, int[] shortlist) {
    read(
        kernels,
        block,
        column -> shortlist[column],
        piece -> Arrays.binarySearch(shortlist, piece));
  }

  private void read(
      Kernels kernels, float[] block, IntUnaryOperator pieceAt, IntUnaryOperator columnOf) {
    for (int n = 0; n < named.length; n++) {
      int column = columnOf.applyAsInt(named[n]);
      if (column >= 0 && column < block.length) {
        namedLogits[n] = block[column];
      }
    }
    float blockMax = kernels.max(block);
    if (blockMax > logitToBeat()) {
      int column = kernels.indexAbove(block, 0, logitToBeat());
      while (column < block.length) {
        keep(pieceAt.applyAsInt(column), block[column]);
        column = kernels.indexAbove(block, column + 1, logitToBeat());
      }
    }
    if (blockMax > max) {
      sum *= Math.exp((double) max - blockMax);
      max = blockMax;
    }
    sum += kernels.expAndSum(block, max, block);
  }

  private float logitToBeat() {
    if (size < pieces.length) {
      return Float.NEGATIVE_INFINITY;
    }
    return size == 0 ? Float.POSITIVE_INFINITY : logits[0];
  }

  private void keep(int piece, float logit) {
    int at = 0;
    if (size < pieces.length) {
      for (at = size++; at > 0 && logit <= logits[(at - 1) / 2]; at = (at - 1) / 2) {
        put(at, pieces[(at - 1) / 2], logits[(at - 1) / 2]);
      }
    } else {
      for (int child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && isLessLikely(child + 1, child)) {
          child++;
        }
        if (logit <= logits[child]) {
          break;
        }
        put(at, pieces[child], logits[child]);
      }
    }
    put(at, piece, logit);
  }

  private boolean isLessLikely(int a, int b) {
    return logits[a] < logits[b] || (logits[a] == logits[b] && pieces[a] > pieces[b]);
  }

  private void put(int at, int piece, float logit) {
    pieces[at] = piece;
    logits[at] = logit;
  }

  /** Gives the likeliest pieces that were not named, in no order. */
  void forEachOther(Listener listener) {
    double logNormalizer = logNormalizer();
    for (int k = size - 1; k >= 0; k--) {
      if (!isNamed(pieces[k])) {
        listener.accept(pieces[k], logits[k] - logNormalizer);
      }
    }
  }

  private boolean isNamed(int piece) {
    for (int other : named) {
      if (other == piece) {
        return true;
      }
    }
    return false;
  }

  /** Whether no piece is likelier than the named one at this index. */
  boolean isLikeliest(int index) {
    return namedLogits[index] == max;
  }

  /** The log-probability of the named piece at this index. */
  double named(int index) {
    return namedLogits[index] - logNormalizer();
  }

  private double logNormalizer() {
    return max + Math.log(sum);
  }
}
