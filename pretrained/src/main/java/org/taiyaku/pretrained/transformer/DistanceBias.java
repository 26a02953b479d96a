package org.taiyaku.pretrained.transformer;

import org.taiyaku.core.tensor.MultiHeadAttention.Observer;

/**
 * T5's positions (Raffel et al. 2020, section 2.1): each head adds to an energy a learned bias for
 * the distance from query to key. Near distances have a bucket each, and far ones share buckets
 * that grow logarithmically.
 */
final class DistanceBias implements Positions {
  private final int reach;
  // [head][reach + key's position − query's]
  private final float[][] biases;

  /**
   * Takes a {@code buckets × heads} table.
   *
   * @param reach the distance from which all share the last bucket
   * @param bothWays whether half of the buckets are for keys after the query, as in the encoder
   */
  DistanceBias(float[][] table, int reach, boolean bothWays) {
    this.reach = reach;
    biases = new float[table[0].length][2 * reach + 1];
    int buckets = bothWays ? table.length / 2 : table.length;
    for (int offset = -reach; offset <= (bothWays ? reach : 0); offset++) {
      float[] row = table[(offset > 0 ? buckets : 0) + bucket(Math.abs(offset), buckets)];
      for (int head = 0; head < row.length; head++) {
        biases[head][reach + offset] = row[head];
      }
    }
  }

  private int bucket(int distance, int buckets) {
    int exact = buckets / 2;
    if (distance < exact) {
      return distance;
    }
    // In floats, as it was trained: a power of two may lie exactly on a bucket's edge.
    float share =
        (float) StrictMath.log((float) distance / exact)
            / (float) StrictMath.log((double) reach / exact);
    return Math.min(buckets - 1, exact + (int) (share * (buckets - exact)));
  }

  @Override
  public Observer bias(int first) {
    return new Observer() {
      @Override
      public void energies(int head, int query, float[] energies) {
        for (int key = 0; key < energies.length; key++) {
          energies[key] +=
              biases[head][reach + Math.max(-reach, Math.min(reach, key - first - query))];
        }
      }
    };
  }
}
