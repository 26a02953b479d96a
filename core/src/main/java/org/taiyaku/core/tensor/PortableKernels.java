package org.taiyaku.core.tensor;

import java.util.Arrays;
import java.util.Objects;
import org.taiyaku.core.tensor.support.Polynomials;
import org.taiyaku.core.tensor.support.Shapes;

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
  public PackedMatrix allocate(int rows, int columns, Precision precision) {
    return switch (precision) {
      case FLOAT32 -> new PortableMatrix(rows, columns);
      case INT8 -> new PortableInt8Matrix(this, rows, columns);
    };
  }

  @Override
  public void tanh(float[] x, int from, int to) {
    Objects.checkFromToIndex(from, to, x.length);
    for (int i = from; i < to; i++) {
      x[i] = Polynomials.clampForTanh(x[i]);
    }
    for (int i = from; i < to; i++) {
      x[i] = Polynomials.tanhWithinLimit(x[i]);
    }
  }

  @Override
  public void sigmoid(float[] x, int from, int to) {
    Objects.checkFromToIndex(from, to, x.length);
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
    Shapes.vector("b", b, a.length);
    Shapes.vector("out", out, a.length);
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] + b[i];
    }
    tanh(out, 0, out.length);
  }

  @Override
  public float expAndSum(float[] x, float shift, float[] out) {
    Objects.checkFromToIndex(0, x.length, out.length);
    for (int i = 0; i < x.length; i++) {
      out[i] = Polynomials.fractionForExp(x[i] - shift);
    }
    for (int i = 0; i < x.length; i++) {
      out[i] = Polynomials.power32(Polynomials.expOfFraction(out[i]));
    }
    return sum(out, x.length);
  }

  @Override
  public float sum(float[] x) {
    return sum(x, x.length);
  }

  private static float sum(float[] x, int length) {
    // Float sums are never reordered by the JIT, so four chains hide the adder's latency.
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    int i = 0;
    for (; i + 4 <= length; i += 4) {
      sum0 += x[i];
      sum1 += x[i + 1];
      sum2 += x[i + 2];
      sum3 += x[i + 3];
    }
    for (; i < length; i++) {
      sum0 += x[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  @Override
  public float dot(float[] a, float[] b) {
    Shapes.vector("b", b, a.length);
    return dot(a, b, 0, a.length);
  }

  private static float dot(float[] a, float[] b, int from, int to) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    int i = from;
    for (; i + 4 <= to; i += 4) {
      sum0 += a[i] * b[i];
      sum1 += a[i + 1] * b[i + 1];
      sum2 += a[i + 2] * b[i + 2];
      sum3 += a[i + 3] * b[i + 3];
    }
    for (; i < to; i++) {
      sum0 += a[i] * b[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  @Override
  public void dots(float[] x, float[][] rows, float[][] out) {
    int length = Shapes.partLength(x, out.length);
    Shapes.matrix("rows", rows, Shapes.columns(out), x.length);
    for (int j = 0; j < rows.length; j++) {
      for (int p = 0; p < out.length; p++) {
        out[p][j] = dot(x, rows[j], p * length, (p + 1) * length);
      }
    }
  }

  @Override
  public void weightedSum(float[] weights, float[][] rows, int from, int to, float[] out) {
    Objects.checkFromToIndex(from, to, out.length);
    Shapes.matrix("rows", rows, weights.length, out.length);
    Arrays.fill(out, from, to, 0);
    for (int j = 0; j < rows.length; j++) {
      float weight = weights[j];
      float[] row = rows[j];
      for (int i = from; i < to; i++) {
        out[i] += weight * row[i];
      }
    }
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
    Objects.checkFromToIndex(from, x.length, x.length);
    for (int i = from; i < x.length; i++) {
      if (x[i] > threshold) {
        return i;
      }
    }
    return x.length;
  }
}
