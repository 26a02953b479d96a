package org.taiyaku.core.tensor.support;

/** Approximations of tanh and exp from multiplications and additions, which vectorise anywhere. */
public final class Polynomials {
  // tanh x ≈ x P(x²) / Q(x²), a minimax fit on [−7.9, 7.9]. The absolute error is under 1e-6.
  public static final float TANH_LIMIT = 7.9f;
  public static final float P1 = 0.13449854f;
  public static final float P2 = 0.0035780764f;
  public static final float P3 = 2.2007927e-5f;
  public static final float P4 = 1.5405973e-8f;
  public static final float Q1 = 0.46783182f;
  public static final float Q2 = 0.026188767f;
  public static final float Q3 = 3.4221436e-4f;
  public static final float Q4 = 8.589961e-7f;

  // exp x = exp(x / 32)³², with a least-squares fit of exp on [−1, 0]. Stopping at exp(−32) loses
  // nothing from a softmax, and keeps subnormal numbers, which are slow, out of the gradients.
  public static final float EXP_RANGE = 32;
  public static final float E1 = 0.99999994f;
  public static final float E2 = 0.4999978f;
  public static final float E3 = 0.16663966f;
  public static final float E4 = 0.04152601f;
  public static final float E5 = 0.007986413f;
  public static final float E6 = 9.825758e-4f;

  private Polynomials() {}

  /** tanh x. */
  public static float tanh(float x) {
    return tanhWithinLimit(clampForTanh(x));
  }

  /** exp x, for x at most 0. */
  public static float exp(float x) {
    return power32(expOfFraction(fractionForExp(x)));
  }

  /** The first step of {@link #tanh}. The JIT vectorises a loop over one step, but not both. */
  public static float clampForTanh(float x) {
    return Math.max(-TANH_LIMIT, Math.min(TANH_LIMIT, x));
  }

  /** The second step of {@link #tanh}. */
  public static float tanhWithinLimit(float x) {
    float z = x * x;
    return x
        * (1 + z * (P1 + z * (P2 + z * (P3 + z * P4))))
        / (1 + z * (Q1 + z * (Q2 + z * (Q3 + z * Q4))));
  }

  /** The first step of {@link #exp}. */
  public static float fractionForExp(float x) {
    return Math.max(-1, x * (1 / EXP_RANGE));
  }

  /** The second step of {@link #exp}. */
  public static float expOfFraction(float r) {
    return 1 + r * (E1 + r * (E2 + r * (E3 + r * (E4 + r * (E5 + r * E6)))));
  }

  /** The last step of {@link #exp}. */
  public static float power32(float x) {
    float x2 = x * x;
    float x4 = x2 * x2;
    float x8 = x4 * x4;
    float x16 = x8 * x8;
    return x16 * x16;
  }
}
