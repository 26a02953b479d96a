package org.taiyaku.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.core.tensor.Attention;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Softmax;

/** One row through each layer, at the default sizes: 256 units, 16 source words, 6,637 outputs. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class LayerBenchmark extends KernelBenchmark {
  private static final int UNITS = 256;
  private static final int SOURCE = 16;
  private static final int OUTPUTS = 6637;

  private final float[] inputs = random(1, Lstm.GATES * UNITS)[0];
  private final float[] activated = inputs.clone();
  private final float[] gates = new float[inputs.length];
  private final float[] query = random(1, UNITS)[0];
  private final float[] cell = new float[UNITS];
  private final float[] hidden = new float[UNITS];
  private final float[] gradient = new float[UNITS];
  private final float[][] keys = random(SOURCE, UNITS);
  private final float[][] values = random(SOURCE, 2 * UNITS);
  private final float[][] dKeys = random(SOURCE, UNITS);
  private final float[][] dValues = random(SOURCE, 2 * UNITS);
  private final float[] context = random(1, 2 * UNITS)[0];
  private final float[] logits = random(1, OUTPUTS)[0];
  private final float[] scratch = new float[OUTPUTS];
  private Kernels kernels;
  private Attention attention;
  private float[] alpha;

  @Setup
  public void setUp() {
    kernels = kernels();
    attention = new Attention(kernels, random(1, UNITS)[0]);
    alpha = attention.weights(query, keys);
    Lstm.forward(kernels, activated, query, cell, hidden);
  }

  @Benchmark
  public float[] lstmForward() {
    System.arraycopy(inputs, 0, gates, 0, gates.length);
    Lstm.forward(kernels, gates, query, cell, hidden);
    return hidden;
  }

  @Benchmark
  public float[] lstmBackward() {
    System.arraycopy(activated, 0, gates, 0, gates.length);
    Lstm.backward(kernels, gates, query, cell, hidden, gradient);
    return gates;
  }

  @Benchmark
  public float[] attentionForward() {
    Attention.addContext(attention.weights(query, keys), values, context);
    return context;
  }

  @Benchmark
  public float[] attentionBackward() {
    float[] dAlpha = attention.contextBackward(alpha, values, context, dValues);
    return attention.weightsBackward(query, keys, alpha, dAlpha, dKeys, gradient);
  }

  @Benchmark
  public double softmaxForward() {
    return Softmax.logSumExp(kernels, logits, scratch);
  }

  @Benchmark
  public double softmaxBackward() {
    System.arraycopy(logits, 0, scratch, 0, OUTPUTS);
    return Softmax.crossEntropy(kernels, scratch, 0, 0.1f);
  }
}
