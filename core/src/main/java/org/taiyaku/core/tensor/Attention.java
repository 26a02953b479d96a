package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * Additive attention for one decoding step (Goto and Tanaka 2017, equations 4 and 5), with j over
 * source positions:
 *
 * <pre>
 * e_j = vᵀ tanh(query + key_j)    α = softmax(e)    context = Σ_j α_j value_j
 * </pre>
 *
 * An instance holds scratch memory, so it belongs to one thread.
 */
public final class Attention {
  private final Kernels kernels;
  private final float[] v;
  private final float[] hidden;

  /** Attends with the energy vector {@code v}. */
  public Attention(Kernels kernels, float[] v) {
    this.kernels = kernels;
    this.v = v;
    this.hidden = new float[v.length];
  }

  /** Returns α. */
  public float[] weights(float[] query, float[][] keys) {
    var alpha = new float[keys.length];
    for (int j = 0; j < keys.length; j++) {
      kernels.tanhOfSum(query, keys[j], hidden);
      alpha[j] = kernels.dot(v, hidden);
    }
    Softmax.forward(kernels, alpha);
    return alpha;
  }

  /** Adds the weighted values to {@code context}. */
  public static void addContext(float[] alpha, float[][] values, float[] context) {
    Shapes.vector("alpha", alpha, values.length);
    for (int j = 0; j < alpha.length; j++) {
      Tensors.addScaled(alpha[j], values[j], context);
    }
  }

  /** The backward pass of {@link #addContext}: adds to {@code dValues} and returns dα. */
  public float[] contextBackward(
      float[] alpha, float[][] values, float[] dContext, float[][] dValues) {
    Shapes.vector("alpha", alpha, values.length);
    var dAlpha = new float[alpha.length];
    for (int j = 0; j < alpha.length; j++) {
      dAlpha[j] = kernels.dot(dContext, values[j]);
      Tensors.addScaled(alpha[j], dContext, dValues[j]);
    }
    return dAlpha;
  }

  /**
   * The backward pass of {@link #weights}: adds to {@code dKeys} and {@code dV} and returns dQuery.
   * The tanh is computed again, because keeping it would take memory in the square of the length.
   */
  public float[] weightsBackward(
      float[] query, float[][] keys, float[] alpha, float[] dAlpha, float[][] dKeys, float[] dV) {
    Shapes.vector("alpha", alpha, keys.length);
    float[] dEnergy = Softmax.backward(kernels, alpha, dAlpha);
    var dQuery = new float[query.length];
    for (int j = 0; j < keys.length; j++) {
      kernels.tanhOfSum(query, keys[j], hidden);
      Tensors.addScaled(dEnergy[j], hidden, dV);
      throughTanh(dEnergy[j], v, hidden);
      Tensors.add(hidden, dQuery);
      Tensors.add(hidden, dKeys[j]);
    }
    return dQuery;
  }

  private static void throughTanh(float dEnergy, float[] v, float[] hidden) {
    for (int u = 0; u < hidden.length; u++) {
      hidden[u] = dEnergy * v[u] * (1 - hidden[u] * hidden[u]);
    }
  }
}
