package org.taiyaku.nmt.network;

import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;

/** Weights that are ready to run forward. It holds no state of any sentence. */
public record Network(Kernels kernels, Weights weights, PackedWeights packed) {
  /** Packs the weights for a kernel path. */
  public Network(Kernels kernels, Weights weights) {
    this(kernels, weights, PackedWeights.withOutput(kernels, weights));
  }

  /** The network's sizes. */
  public Shape shape() {
    return weights.shape();
  }

  /** One layer's matrix. */
  public PackedMatrix layer(Weight weight) {
    return packed.get(weight);
  }

  /** Returns {@code input × weight + bias}, a row for each row of the input. */
  public float[][] affine(float[][] input, Weight weight, Weight bias) {
    return layer(weight).times(input, weights.vector(bias));
  }

  /** The larger of each pair {@code (u, u + n)} in rows of length 2n. */
  public static float[][] maxout(float[][] pairs) {
    var pooled = new float[pairs.length][];
    for (int row = 0; row < pairs.length; row++) {
      float[] both = pairs[row];
      var larger = new float[both.length / 2];
      System.arraycopy(both, larger.length, larger, 0, larger.length);
      for (int u = 0; u < larger.length; u++) {
        larger[u] = Math.max(larger[u], both[u]);
      }
      pooled[row] = larger;
    }
    return pooled;
  }
}
