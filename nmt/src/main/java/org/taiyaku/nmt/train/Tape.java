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
  final Map<Weight, float[][]> lefts = new EnumMap<>(Weight.class);
  final Map<Weight, float[][]> rights = new EnumMap<>(Weight.class);
  final Map<Weight, float[][]> sums = new EnumMap<>(Weight.class);
  final Map<Weight, int[]> lookups = new EnumMap<>(Weight.class);
  final Map<Weight, float[][]> lookupGradients = new EnumMap<>(Weight.class);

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
    lookups.put(table, pieces);
    lookupGradients.put(table, dEmbedded);
  }
}
