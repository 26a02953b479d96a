package org.taiyaku.core.tensor.vector;

import static org.taiyaku.core.tensor.support.Polynomials.E1;
import static org.taiyaku.core.tensor.support.Polynomials.E2;
import static org.taiyaku.core.tensor.support.Polynomials.E3;
import static org.taiyaku.core.tensor.support.Polynomials.E4;
import static org.taiyaku.core.tensor.support.Polynomials.E5;
import static org.taiyaku.core.tensor.support.Polynomials.E6;
import static org.taiyaku.core.tensor.support.Polynomials.EXP_RANGE;
import static org.taiyaku.core.tensor.support.Polynomials.P1;
import static org.taiyaku.core.tensor.support.Polynomials.P2;
import static org.taiyaku.core.tensor.support.Polynomials.P3;
import static org.taiyaku.core.tensor.support.Polynomials.P4;
import static org.taiyaku.core.tensor.support.Polynomials.Q1;
import static org.taiyaku.core.tensor.support.Polynomials.Q2;
import static org.taiyaku.core.tensor.support.Polynomials.Q3;
import static org.taiyaku.core.tensor.support.Polynomials.Q4;
import static org.taiyaku.core.tensor.support.Polynomials.TANH_LIMIT;

import java.util.Objects;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.core.tensor.support.Polynomials;
import org.taiyaku.core.tensor.support.Shapes;

/**
 * The kernels on the Vector API. No vector is passed to a method of ours, because a call that the
 * JIT declines to inline puts its vectors on the heap.
 */
public final class VectorKernels implements Kernels {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** Called by reflection, once the incubator module is known to be there. */
  public VectorKernels() {}

  @Override
  public String description() {
    return "vector (" + SPECIES.vectorBitSize() + "-bit)";
  }

  @Override
  public PackedMatrix allocate(int rows, int columns, Precision precision) {
    return switch (precision) {
      case FLOAT32 -> new VectorMatrix(rows, columns);
      case INT8 -> new VectorInt8Matrix(this, rows, columns);
    };
  }

  @Override
  public void tanh(float[] x, int from, int to) {
    scaledTanh(x, from, to, 1, 0);
  }

  @Override
  public void sigmoid(float[] x, int from, int to) {
    scaledTanh(x, from, to, 0.5f, 0.5f);
  }

  @Override
  public void tanhOfSum(float[] a, float[] b, float[] out) {
    Shapes.vector("b", b, a.length);
    Shapes.vector("out", out, a.length);
    int i = 0;
    for (; i < SPECIES.loopBound(out.length); i += LANES) {
      FloatVector.fromArray(SPECIES, a, i)
          .add(FloatVector.fromArray(SPECIES, b, i))
          .intoArray(out, i);
    }
    for (; i < out.length; i++) {
      out[i] = a[i] + b[i];
    }
    tanh(out, 0, out.length);
  }

  /** {@code x = scale tanh(scale x) + offset}, as {@link Polynomials#tanh} computes it. */
  private static void scaledTanh(float[] values, int from, int to, float scale, float offset) {
    Objects.checkFromToIndex(from, to, values.length);
    var one = FloatVector.broadcast(SPECIES, 1f);
    var high = FloatVector.broadcast(SPECIES, TANH_LIMIT);
    var low = FloatVector.broadcast(SPECIES, -TANH_LIMIT);
    int i = from;
    for (int end = from + SPECIES.loopBound(to - from); i < end; i += LANES) {
      var x = FloatVector.fromArray(SPECIES, values, i).mul(scale);
      // Blends, because min and max pay for Java's rules on NaN and −0.
      x = x.blend(high, high.lt(x));
      x = x.blend(low, x.lt(low));
      var z = x.mul(x);
      var p = z.fma(FloatVector.broadcast(SPECIES, P4), FloatVector.broadcast(SPECIES, P3));
      p = p.fma(z, FloatVector.broadcast(SPECIES, P2)).fma(z, FloatVector.broadcast(SPECIES, P1));
      var q = z.fma(FloatVector.broadcast(SPECIES, Q4), FloatVector.broadcast(SPECIES, Q3));
      q = q.fma(z, FloatVector.broadcast(SPECIES, Q2)).fma(z, FloatVector.broadcast(SPECIES, Q1));
      p.fma(z, one).mul(x).div(q.fma(z, one)).mul(scale).add(offset).intoArray(values, i);
    }
    for (; i < to; i++) {
      values[i] = scale * Polynomials.tanh(scale * values[i]) + offset;
    }
  }

  @Override
  public float expAndSum(float[] x, float shift, float[] out) {
    Objects.checkFromToIndex(0, x.length, out.length);
    var low = FloatVector.broadcast(SPECIES, -1f);
    var sums = FloatVector.zero(SPECIES);
    int i = 0;
    for (; i < SPECIES.loopBound(x.length); i += LANES) {
      var r = FloatVector.fromArray(SPECIES, x, i).sub(shift).mul(1 / EXP_RANGE);
      r = r.blend(low, r.lt(low));
      var e = r.fma(FloatVector.broadcast(SPECIES, E6), FloatVector.broadcast(SPECIES, E5));
      e = e.fma(r, FloatVector.broadcast(SPECIES, E4)).fma(r, FloatVector.broadcast(SPECIES, E3));
      e = e.fma(r, FloatVector.broadcast(SPECIES, E2)).fma(r, FloatVector.broadcast(SPECIES, E1));
      e = e.fma(r, FloatVector.broadcast(SPECIES, 1f));
      e = e.mul(e);
      e = e.mul(e);
      e = e.mul(e);
      e = e.mul(e);
      e = e.mul(e);
      e.intoArray(out, i);
      sums = sums.add(e);
    }
    var lanes = new float[LANES];
    sums.intoArray(lanes, 0);
    float sum = sumInOrder(lanes, 0);
    for (; i < x.length; i++) {
      out[i] = Polynomials.exp(x[i] - shift);
      sum += out[i];
    }
    return sum;
  }

  @Override
  public float dot(float[] a, float[] b) {
    Shapes.vector("b", b, a.length);
    // Two chains, because each multiply-add waits for the one before it in its own.
    var even = FloatVector.zero(SPECIES);
    var odd = FloatVector.zero(SPECIES);
    int i = 0;
    for (int end = a.length - a.length % (2 * LANES); i < end; i += 2 * LANES) {
      int next = i + LANES;
      even = FloatVector.fromArray(SPECIES, a, i).fma(FloatVector.fromArray(SPECIES, b, i), even);
      odd =
          FloatVector.fromArray(SPECIES, a, next).fma(FloatVector.fromArray(SPECIES, b, next), odd);
    }
    var lanes = new float[LANES];
    even.add(odd).intoArray(lanes, 0);
    float sum = sumInOrder(lanes, 0);
    for (; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public float sum(float[] x) {
    var sums = FloatVector.zero(SPECIES);
    int i = 0;
    for (; i < SPECIES.loopBound(x.length); i += LANES) {
      sums = sums.add(FloatVector.fromArray(SPECIES, x, i));
    }
    var lanes = new float[LANES];
    sums.intoArray(lanes, 0);
    float sum = sumInOrder(lanes, 0);
    for (; i < x.length; i++) {
      sum += x[i];
    }
    return sum;
  }

  @Override
  public void dots(float[] x, float[][] rows, float[][] out) {
    int length = Shapes.partLength(x, out.length);
    Shapes.matrix("rows", rows, Shapes.columns(out), x.length);
    var lanes = new float[out.length * LANES];
    for (int j = 0; j < rows.length; j++) {
      // A whole row first, so that it is fetched ahead and no sum waits for its lanes.
      for (int p = 0; p < out.length; p++) {
        productsByLane(x, rows[j], p * length, (p + 1) * length, lanes, p * LANES);
      }
      for (int p = 0; p < out.length; p++) {
        out[p][j] = sumInOrder(lanes, p * LANES);
      }
    }
  }

  /** Leaves in each lane, from {@code at}, its share of {@code Σ a[i] b[i]}. */
  private static void productsByLane(
      float[] a, float[] b, int from, int to, float[] lanes, int at) {
    var sums = FloatVector.zero(SPECIES);
    int i = from;
    for (; i + LANES <= to; i += LANES) {
      sums = FloatVector.fromArray(SPECIES, a, i).fma(FloatVector.fromArray(SPECIES, b, i), sums);
    }
    sums.intoArray(lanes, at);
    for (; i < to; i++) {
      lanes[at] += a[i] * b[i];
    }
  }

  @Override
  public void weightedSum(float[] weights, float[][] rows, int from, int to, float[] out) {
    Objects.checkFromToIndex(from, to, out.length);
    Shapes.matrix("rows", rows, weights.length, out.length);
    int i = from;
    for (; i + 2 * LANES <= to; i += 2 * LANES) {
      var left = FloatVector.zero(SPECIES);
      var right = FloatVector.zero(SPECIES);
      for (int j = 0; j < rows.length; j++) {
        var weight = FloatVector.broadcast(SPECIES, weights[j]);
        left = weight.fma(FloatVector.fromArray(SPECIES, rows[j], i), left);
        right = weight.fma(FloatVector.fromArray(SPECIES, rows[j], i + LANES), right);
      }
      left.intoArray(out, i);
      right.intoArray(out, i + LANES);
    }
    for (; i < to; i++) {
      out[i] = 0;
      for (int j = 0; j < rows.length; j++) {
        out[i] += weights[j] * rows[j][i];
      }
    }
  }

  /** {@code reduceLanes} may add in another order once it is compiled, and change the last bit. */
  private static float sumInOrder(float[] lanes, int first) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
      sum += lanes[first + lane];
    }
    return sum;
  }

  @Override
  public float max(float[] x) {
    var even = FloatVector.broadcast(SPECIES, Float.NEGATIVE_INFINITY);
    var odd = FloatVector.broadcast(SPECIES, Float.NEGATIVE_INFINITY);
    int i = 0;
    for (int end = x.length - x.length % (2 * LANES); i < end; i += 2 * LANES) {
      var first = FloatVector.fromArray(SPECIES, x, i);
      var second = FloatVector.fromArray(SPECIES, x, i + LANES);
      even = even.blend(first, even.lt(first));
      odd = odd.blend(second, odd.lt(second));
    }
    float max = even.max(odd).reduceLanes(VectorOperators.MAX);
    for (; i < x.length; i++) {
      max = Math.max(max, x[i]);
    }
    return max;
  }

  @Override
  public int indexAbove(float[] x, int from, float threshold) {
    Objects.checkFromToIndex(from, x.length, x.length);
    var limit = FloatVector.broadcast(SPECIES, threshold);
    int i = from;
    while (i + LANES <= x.length && !limit.lt(FloatVector.fromArray(SPECIES, x, i)).anyTrue()) {
      i += LANES;
    }
    while (i < x.length && !(x[i] > threshold)) {
      i++;
    }
    return i;
  }
}
