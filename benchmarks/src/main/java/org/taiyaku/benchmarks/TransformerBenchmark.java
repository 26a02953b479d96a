package org.taiyaku.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.core.tensor.Activation;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention;
import org.taiyaku.core.tensor.MultiHeadAttention.Observer;

/** A sentence of 32 pieces through what lies between a layer's products, at BERT's sizes. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class TransformerBenchmark extends KernelBenchmark {
  private static final int PIECES = 32;
  private static final int HEADS = 12;
  private static final int WIDTH = 768;

  private final float[][] states = random(PIECES, WIDTH);
  private final float[][] inner = random(PIECES, 4 * WIDTH);
  private final float[][] scratch = random(PIECES, 4 * WIDTH);
  private final LayerNorm norm = new LayerNorm(random(1, WIDTH)[0], random(1, WIDTH)[0], 1e-5f);
  private Kernels kernels;
  private MultiHeadAttention attention;

  @Setup
  public void setUp() {
    kernels = kernels();
    attention = new MultiHeadAttention(kernels, HEADS, WIDTH / HEADS);
  }

  @Benchmark
  public float[][] layerNorm() {
    norm.apply(kernels, states);
    return states;
  }

  @Benchmark
  public float[][] gelu() {
    for (int row = 0; row < PIECES; row++) {
      System.arraycopy(inner[row], 0, scratch[row], 0, inner[row].length);
    }
    Activation.GELU.apply(kernels, scratch);
    return scratch;
  }

  @Benchmark
  public float[][] selfAttention() {
    return attention.attend(states, attention.pack(states, states), Observer.NONE);
  }

  @Benchmark
  public float[] oneQuery() {
    return attention.attend(states[0], states, states, Observer.NONE);
  }
}
