package org.taiyaku.nmt.train;

import java.util.EnumMap;
import java.util.Map;
import org.taiyaku.nmt.network.Weight;

/**
 * What one shard's backward pass leaves for {@link Gradient}: for each parameter, the rows whose
 * sum is its gradient. Nothing is added up here, so the order of the sums cannot depend on how the
 * batch was cut.
 */
final class Tape {
  private static final PieceRows NO_ROWS = new PieceRows(new int[0], new float[0][]);

  final Map<Weight, float[][]> lefts = new EnumMap<>(Weight.class);
  final Map<Weight, float[][]> rights = new EnumMap<>(Weight.class);
  final Map<Weight, float[][]> sums = new EnumMap<>(Weight.class);
  private final Map<Weight, PieceRows> lookups = new EnumMap<>(Weight.class);
  private final Map<Weight, PieceRows> wordOutputs = new EnumMap<>(Weight.class);

  /** Rows of a gradient, and the piece that each belongs to. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record PieceRows(int[] pieces, float[][] rows) {}

  /** The gradient gains {@code leftᵀ right}: for a layer, its input and its output's gradient. */
  void product(Weight weight, float[][] left, float[][] right) {
    lefts.put(weight, left);
    rights.put(weight, right);
  }

  /** The gradient of a bias or vector gains the sum of these rows. */
  void sum(Weight weight, float[][] rows) {
    sums.put(weight, rows);
  }

  /** Each piece's row of an embedding table gains the gradient of its look-up. */
  void lookup(Weight table, int[] pieces, float[][] dEmbedded) {
    lookups.put(table, new PieceRows(pieces, dEmbedded));
  }

  PieceRows lookups(Weight table) {
    return lookups.getOrDefault(table, NO_ROWS);
  }

  /** Keeps the gradient of {@link WordLayers#outputs} for {@link WordLayers#backward}. */
  void wordOutputs(Weight layer, int[] pieces, float[][] dOutputs) {
    wordOutputs.put(layer, new PieceRows(pieces, dOutputs));
  }

  PieceRows wordOutputs(Weight layer) {
    return wordOutputs.getOrDefault(layer, NO_ROWS);
  }
}
