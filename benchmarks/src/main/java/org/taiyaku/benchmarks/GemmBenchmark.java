package org.taiyaku.benchmarks;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.core.tensor.Tensors;

/** {@code C = A B} at the network's shapes, m×n×k, with B packed once as weights are. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class GemmBenchmark extends KernelBenchmark {
  @Param({"1x1024x768", "20x6637x256", "64x1024x1024", "512x6637x256", "64x4000x2620"})
  public String shape;

  /** {@code -p precision=INT8} times the other kind. */
  @Param("FLOAT32")
  public Precision precision;

  private float[][] a;
  private PackedMatrix b;
  private float[][] zero;
  private float[][] c;

  private static int[] sizes(String shape) {
    return Arrays.stream(shape.split("x", -1)).mapToInt(Integer::parseInt).toArray();
  }

  static double flops(String shape) {
    return Arrays.stream(sizes(shape))
        .asDoubleStream()
        .reduce(2, (product, size) -> product * size);
  }

  @Setup
  public void setUp() {
    int[] mnk = sizes(shape);
    a = random(mnk[0], mnk[2]);
    b = kernels().allocate(mnk[2], mnk[1], precision);
    b.set(random(mnk[2], mnk[1]));
    zero = Tensors.repeat(new float[mnk[1]], mnk[0]);
    c = Tensors.zeros(mnk[0], mnk[1]);
  }

  @Benchmark
  public float[][] multiply() {
    b.multiply(a, zero, c);
    return c;
  }
}
