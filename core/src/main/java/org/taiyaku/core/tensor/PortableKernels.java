package org.taiyaku.core.tensor;

/**
 * Plain loops, shaped so that the JIT vectorises them: short bodies, and the same index into every
 * array. Long formulas are split into passes for that reason.
 */
final class PortableKernels implements Kernels {
  private final String reason;

  PortableKernels() {
    this("asked for by name");
  }

  PortableKernels(String reason) {
    this.reason = reason;
  }

  @Override
  public String description() {
    return "portable (" + reason + ")";
  }

  @Override
  public PackedMatrix allocate(int rows, int columns) {
    return new PortableMatrix(rows, columns);
  }

  @Override
  public void tanh(float[] x, int from, int to) {
    for (int i = from; i < to; i++) {
      x[i] = Polynomials.clampForTanh(x[i]);
    }
    for (int i = from; i < to; i++) {
      x[i] = Polynomials.tanhWithinLimit(x[i]);
    }
  }

  @Override
  public void sigmoid(float[] x, int from, int to) {
    for (int i = from; i < to; i++) {
      x[i] *= 0.5f;
    }
    tanh(x, from, to);
    for (int i = from; i < to; i++) {
      x[i] = 0.5f * x[i] + 0.5f;
    }
  }

  @Override
  public void tanhOfSum(float[] a, float[] b, float[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] + b[i];
    }
    tanh(out, 0, out.length);
  }

  @Override
  public float expAndSum(float[] x, float shift, float[] out) {
    for (int i = 0; i < x.length; i++) {
      out[i] = Polynomials.fractionForExp(x[i] - shift);
    }
    for (int i = 0; i < x.length; i++) {
      out[i] = Polynomials.power32(Polynomials.expOfFraction(out[i]));
    }
    // Float sums are never reordered by the JIT, so four chains hide the adder's latency.
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    int i = 0;
    for (; i + 4 <= x.length; i += 4) {
      sum0 += out[i];
      sum1 += out[i + 1];
      sum2 += out[i + 2];
      sum3 += out[i + 3];
    }
    for (; i < x.length; i++) {
      sum0 += out[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  @Override
  public float dot(float[] a, float[] b) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    int i = 0;
    for (; i + 4 <= a.length; i += 4) {
      sum0 += a[i] * b[i];
      sum1 += a[i + 1] * b[i + 1];
      sum2 += a[i + 2] * b[i + 2];
      sum3 += a[i + 3] * b[i + 3];
    }
    for (; i < a.length; i++) {
      sum0 += a[i] * b[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  @Override
  public float max(float[] x) {
    float max = Float.NEGATIVE_INFINITY;
    for (float value : x) {
      if (value > max) {
        max = value;
      }
    }
    return max;
  }

  @Override
  public int indexAbove(float[] x, int from, float threshold) {
    for (int i = from; i < x.length; i++) {
      if (x[i] > threshold) {
        return i;
      }
    }
    return x.length;
  }
}
