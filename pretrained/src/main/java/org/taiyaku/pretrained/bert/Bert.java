package org.taiyaku.pretrained.bert;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.Tensors;

/** The embeddings and the lower layers of an encoder. It is immutable and safe to share. */
public final class Bert {
  private final Kernels kernels;
  private final BertShape shape;
  private final IntFunction<float[]> pieces;
  private final IntFunction<float[]> positions;
  private final float[] tokenType;
  private final LayerNorm norm;
  private final List<BertLayer> layers;

  /** Packs the first {@code depth} layers. The embeddings, most of the file, are only mapped. */
  public Bert(BertWeights weights, int depth, Workers workers) {
    kernels = weights.kernels();
    shape = weights.shape();
    pieces = weights.embeddings("word", shape.vocabulary()).mapRows();
    positions = weights.embeddings("position", shape.positions()).mapRows();
    tokenType = weights.embeddings("token_type", shape.tokenTypes()).vector();
    norm = weights.norm("embeddings");
    layers =
        workers.map(
            IntStream.rangeClosed(1, depth).boxed().toList(),
            layer -> new BertLayer(weights, layer));
  }

  /** Embeds some texts, each of which fits the window. */
  public Batch start(List<int[]> texts) {
    return new Batch(texts);
  }

  /** Texts on their way up the layers. A text's states do not depend on the texts beside it. */
  public final class Batch {
    private final int[] starts;
    private final float[][] x;
    private final BertLayer.Scratch scratch;
    private int reached;

    private Batch(List<int[]> texts) {
      starts = new int[texts.size() + 1];
      for (int text = 0; text < texts.size(); text++) {
        starts[text + 1] = starts[text] + texts.get(text).length;
      }
      x = new float[starts[texts.size()]][];
      for (int text = 0; text < texts.size(); text++) {
        int[] ids = texts.get(text);
        for (int place = 0; place < ids.length; place++) {
          float[] row = pieces.apply(ids[place]);
          Tensors.add(tokenType, row);
          Tensors.add(positions.apply(shape.firstPosition() + place), row);
          x[starts[text] + place] = row;
        }
      }
      norm.apply(kernels, x);
      scratch = new BertLayer.Scratch(shape, x.length);
    }

    /** Runs on to a layer, counted from 1, and returns a copy of each text's states there. */
    public List<float[][]> statesAt(int layer, Workers workers) {
      runTo(layer, workers);
      return IntStream.range(0, starts.length - 1)
          .mapToObj(text -> Tensors.copy(Arrays.copyOfRange(x, starts[text], starts[text + 1])))
          .toList();
    }

    /**
     * Returns the state of each text's first piece at a higher layer, which spares five sixths of
     * that layer's work. The batch can go no further.
     */
    public float[][] firstStatesAt(int layer, Workers workers) {
      runTo(layer - 1, workers);
      layers.get(layer - 1).apply(x, starts, true, scratch);
      return Tensors.select(x, Arrays.copyOf(starts, starts.length - 1));
    }

    private void runTo(int layer, Workers workers) {
      for (; reached < layer; reached++) {
        workers.checkCancelled();
        layers.get(reached).apply(x, starts, false, scratch);
      }
    }
  }
}
