package org.taiyaku.nmt.train;

import java.util.List;
import java.util.function.Consumer;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;

/**
 * Adam (Kingma and Ba 2015), with the gradient clipped to unit length. Embedding rows that a batch
 * did not reach are left alone, moments and all.
 *
 * @param mean the running mean of the gradient
 * @param square the running mean of its square
 */
record Adam(Weights mean, Weights square) {
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.999f;
  private static final float EPSILON = 1e-8f;
  private static final double MAX_NORM = 1;
  // Keeps the moments of an idle weight from decaying into subnormal numbers, which are slow.
  private static final float TINY = 1e-30f;

  /**
   * Takes step number {@code step}, from 1, along a gradient summed over {@code pieces}.
   *
   * @param changed is told of each parameter as it is done, while that is still in the cache
   */
  void update(
      Weights weights,
      Weights gradient,
      List<Gradient.Part> parts,
      int pieces,
      long step,
      double rate,
      Consumer<Weight> changed,
      Workers workers) {
    double norm = Math.sqrt(parts.stream().mapToDouble(Gradient.Part::squaredNorm).sum()) / pieces;
    if (!Double.isFinite(norm)) {
      throw new IllegalArgumentException("training diverged; use a lower learning rate");
    }
    float scale = (float) (Math.min(1, MAX_NORM / norm) / pieces);
    double unbiased =
        Math.sqrt(1 - StrictMath.pow(BETA2, (double) step))
            / (1 - StrictMath.pow(BETA1, (double) step));
    float stride = (float) (rate * unbiased);
    workers.forEach(
        parts.size(),
        i -> {
          Gradient.Part part = parts.get(i);
          for (int row : part.rows()) {
            float[] m = mean.matrix(part.weight())[row];
            float[] v = square.matrix(part.weight())[row];
            updateMoments(gradient.matrix(part.weight())[row], scale, m, v);
            descend(m, v, stride, weights.matrix(part.weight())[row]);
          }
          changed.accept(part.weight());
        });
  }

  private static void updateMoments(float[] gradient, float scale, float[] m, float[] v) {
    for (int i = 0; i < m.length; i++) {
      float g = scale * gradient[i];
      m[i] = BETA1 * m[i] + (1 - BETA1) * g + TINY;
      v[i] = BETA2 * v[i] + (1 - BETA2) * g * g + TINY;
    }
  }

  private static void descend(float[] m, float[] v, float stride, float[] weights) {
    for (int i = 0; i < weights.length; i++) {
      weights[i] -= stride * m[i] / ((float) Math.sqrt(v[i]) + EPSILON);
    }
  }
}
