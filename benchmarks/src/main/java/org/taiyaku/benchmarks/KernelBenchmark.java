package org.taiyaku.benchmarks;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Tensors;

/** What the neural benchmarks share: each runs on both kernel paths. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 700, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "-XX:+UseParallelGC"})
public abstract class KernelBenchmark {
  @Param({"vector", "portable"})
  public String path = "";

  final Kernels kernels() {
    Kernels kernels = path.equals("portable") ? Kernels.portable() : Kernels.best();
    if (!kernels.description().startsWith(path)) {
      throw new IllegalStateException("asked for " + path + " but got " + kernels.description());
    }
    return kernels;
  }

  static float[][] random(int rows, int columns) {
    var random = new Random(1);
    float[][] matrix = Tensors.zeros(rows, columns);
    for (float[] row : matrix) {
      for (int i = 0; i < columns; i++) {
        row[i] = random.nextFloat() - 0.5f;
      }
    }
    return matrix;
  }
}
