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
    for (int head = 0; head < heads; head++) {
      packed.keys[head] = kernels.packTransposed(headOf(keys, head));
      packed.values[head] = kernels.pack(headOf(values, head));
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
    for (int head = 0; head < heads; head++) {
      float[][] weights = packed.keys[head].times(headOf(queries, head));
      for (int query = 0; query < queries.length; query++) {
        normalize(head, query, weights[query], observer);
      }
      float[][] mixed = packed.values[head].times(weights);
      for (int query = 0; query < queries.length; query++) {
        System.arraycopy(mixed[query], 0, contexts[query], head * headSize, headSize);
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
    var weights = new float[keys.length];
    for (int head = 0; head < heads; head++) {
      int from = head * headSize;
      kernels.dots(query, keys, from, from + headSize, weights);
      normalize(head, 0, weights, observer);
      kernels.weightedSum(weights, values, from, from + headSize, context);
    }
    return context;
  }

  private void normalize(int head, int query, float[] products, Observer observer) {
    Tensors.scale(scale, products);
    observer.energies(head, query, products);
    Softmax.forward(kernels, products);
    observer.weights(head, query, products);
  }

  private float[][] headOf(float[][] rows, int head) {
    return Tensors.columns(rows, head * headSize, (head + 1) * headSize);
  }

  private void checkShapes(float[][] keys, float[][] values) {
    if (keys.length == 0) {
      throw new IllegalArgumentException("there are no keys to attend to");
    }
    Shapes.matrix("keys", keys, keys.length, heads * headSize);
    Shapes.matrix("values", values, keys.length, heads * headSize);
  }
}
