package org.taiyaku.pretrained.bert;

import java.util.Arrays;
import org.taiyaku.core.tensor.Activation;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.layers.Linear;

/**
 * One layer (Devlin et al. 2019), over the rows of several texts with no padding between them:
 *
 * <pre>
 * x = norm(x + attention(x Q, x K, x V) O)    x = norm(x + activation(x W₁) W₂)
 * </pre>
 */
final class BertLayer {
  private final Kernels kernels;
  private final MultiHeadAttention attention;
  private final Activation activation;
  private final Linear query;
  private final Linear key;
  private final Linear value;
  private final Linear output;
  private final LayerNorm afterAttention;
  private final Linear widen;
  private final Linear narrow;
  private final LayerNorm afterFeedForward;

  /** The memory that all layers of one batch use in turn. */
  static final class Scratch {
    private final float[][] queries;
    private final float[][] keys;
    private final float[][] values;
    private final float[][] inner;

    Scratch(BertShape shape, int rows) {
      queries = Tensors.zeros(rows, shape.width());
      keys = Tensors.zeros(rows, shape.width());
      values = Tensors.zeros(rows, shape.width());
      inner = Tensors.zeros(rows, shape.innerWidth());
    }
  }

  BertLayer(BertWeights weights, int layer) {
    BertShape shape = weights.shape();
    int width = shape.width();
    String name = BertWeights.nameOf(layer);
    kernels = weights.kernels();
    attention = new MultiHeadAttention(kernels, shape.heads(), width / shape.heads());
    activation = shape.activation();
    query = weights.linear(name + "attention.self.query", width, width);
    key = weights.linear(name + "attention.self.key", width, width);
    value = weights.linear(name + "attention.self.value", width, width);
    output = weights.linear(name + "attention.output.dense", width, width);
    afterAttention = weights.norm(name + "attention.output");
    widen = weights.linear(name + "intermediate.dense", width, shape.innerWidth());
    narrow = weights.linear(name + "output.dense", shape.innerWidth(), width);
    afterFeedForward = weights.norm(name + "output");
  }

  /**
   * Updates x in place.
   *
   * @param starts the first row of each text, and then the number of rows
   * @param firstOnly whether only each text's first row is wanted. The rest then stay as they were.
   */
  void apply(float[][] x, int[] starts, boolean firstOnly, Scratch scratch) {
    int texts = starts.length - 1;
    float[][] wanted = firstOnly ? Tensors.select(x, Arrays.copyOf(starts, texts)) : x;
    query.apply(wanted, scratch.queries);
    key.apply(x, scratch.keys);
    value.apply(x, scratch.values);
    var contexts = new float[wanted.length][];
    for (int text = 0; text < texts; text++) {
      int from = starts[text];
      int to = starts[text + 1];
      int firstQuery = firstOnly ? text : from;
      float[][] mixed =
          attention.attend(
              Arrays.copyOfRange(scratch.queries, firstQuery, firstOnly ? text + 1 : to),
              attention.pack(
                  Arrays.copyOfRange(scratch.keys, from, to),
                  Arrays.copyOfRange(scratch.values, from, to)),
              MultiHeadAttention.Observer.NONE);
      System.arraycopy(mixed, 0, contexts, firstQuery, mixed.length);
    }
    output.addTo(contexts, wanted);
    afterAttention.apply(kernels, wanted);
    float[][] inner = Arrays.copyOf(scratch.inner, wanted.length);
    widen.apply(wanted, inner);
    activation.apply(kernels, inner);
    narrow.addTo(inner, wanted);
    afterFeedForward.apply(kernels, wanted);
  }
}
