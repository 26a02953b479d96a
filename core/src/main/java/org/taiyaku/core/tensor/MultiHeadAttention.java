package org.taiyaku.core.tensor;

import org.taiyaku.core.tensor.support.Shapes;

/**
 * Multi-head attention (Vaswani et al. 2017, section 3.2), between its projections. A query, a key
 * and a value each hold their heads side by side. For each head, with j over the keys:
 *
 * <pre>
 * e_j = scale query · key_j    α = softmax(e)    context = Σ_j α_j value_j
 * </pre>
 *
 * It may be shared between threads.
 */
public final class MultiHeadAttention {
  /** Sees each head's work on each query. Queries are counted from 0 within one call. */
  public interface Observer {
    /** Does nothing. */
    Observer NONE = new Observer() {};

    /** May add to the energies e: a bias for each distance, or −∞ to hide a key. */
    default void energies(int head, int query, float[] energies) {}

    /** May read the weights α, in an array that is used again afterwards. */
    default void weights(int head, int query, float[] weights) {}
  }

  /** Keys and values, laid out for many queries. */
  public static final class PackedKeys {
    private final PackedMatrix[] keys;
    private final PackedMatrix[] values;

    private PackedKeys(int heads) {
      keys = new PackedMatrix[heads];
      values = new PackedMatrix[heads];
    }
  }

  private final Kernels kernels;
  private final int heads;
  private final int headSize;
  private final float scale;

  /** Attends with the usual scale, {@code 1 / √headSize}. */
  public MultiHeadAttention(Kernels kernels, int heads, int headSize) {
    this(kernels, heads, headSize, (float) (1 / Math.sqrt(headSize)));
  }

  /** Attends with any scale. */
  public MultiHeadAttention(Kernels kernels, int heads, int headSize, float scale) {
    if (heads < 1 || headSize < 1) {
      throw new IllegalArgumentException(heads + " heads of size " + headSize + " hold nothing");
    }
    this.kernels = kernels;
    this.heads = heads;
    this.headSize = headSize;
    this.scale = scale;
  }

  /** Copies a sentence's keys and values, a row for each position. */
  public PackedKeys pack(float[][] keys, float[][] values) {
    checkShapes(keys, values);
    var packed = new PackedKeys(heads);
    float[][] part = Tensors.zeros(keys.length, headSize);
    for (int head = 0; head < heads; head++) {
      packed.keys[head] = kernels.packTransposed(copyHead(keys, head, part));
      packed.values[head] = kernels.pack(copyHead(values, head, part));
    }
    return packed;
  }

  /** Returns the context of each query, by two matrix products a head. */
  public float[][] attend(float[][] queries, PackedKeys packed, Observer observer) {
    Shapes.matrix("queries", queries, queries.length, heads * headSize);
    if (packed.keys.length != heads) {
      throw new IllegalArgumentException("the keys have " + packed.keys.length + " heads");
    }
    float[][] contexts = Tensors.zeros(queries.length, heads * headSize);
    int length = packed.keys[0].columns();
    float[][] part = Tensors.zeros(queries.length, headSize);
    float[][] weights = Tensors.zeros(queries.length, length);
    float[][] noWeights = Tensors.repeat(new float[length], queries.length);
    float[][] noContext = Tensors.repeat(new float[headSize], queries.length);
    for (int head = 0; head < heads; head++) {
      packed.keys[head].multiply(copyHead(queries, head, part), noWeights, weights);
      for (int query = 0; query < queries.length; query++) {
        normalize(head, query, weights[query], observer);
      }
      packed.values[head].multiply(weights, noContext, part);
      for (int query = 0; query < queries.length; query++) {
        System.arraycopy(part[query], 0, contexts[query], head * headSize, headSize);
      }
    }
    return contexts;
  }

  /**
   * Returns the context of one query, copying nothing. This suits a decoder, whose hypotheses share
   * the rows of their common past and gain one at each step.
   */
  public float[] attend(float[] query, float[][] keys, float[][] values, Observer observer) {
    Shapes.vector("query", query, heads * headSize);
    checkShapes(keys, values);
    var context = new float[query.length];
    float[][] weights = Tensors.zeros(heads, keys.length);
    kernels.dots(query, keys, weights);
    for (int head = 0; head < heads; head++) {
      normalize(head, 0, weights[head], observer);
      kernels.weightedSum(weights[head], values, head * headSize, (head + 1) * headSize, context);
    }
    return context;
  }

  private void normalize(int head, int query, float[] products, Observer observer) {
    Tensors.scale(scale, products);
    observer.energies(head, query, products);
    Softmax.forward(kernels, products);
    observer.weights(head, query, products);
  }

  private float[][] copyHead(float[][] rows, int head, float[][] out) {
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], head * headSize, out[row], 0, headSize);
    }
    return out;
  }

  private void checkShapes(float[][] keys, float[][] values) {
    if (keys.length == 0) {
      throw new IllegalArgumentException("there are no keys to attend to");
    }
    Shapes.matrix("keys", keys, keys.length, heads * headSize);
    Shapes.matrix("values", values, keys.length, heads * headSize);
  }
}
