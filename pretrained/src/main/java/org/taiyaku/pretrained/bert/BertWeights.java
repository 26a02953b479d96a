package org.taiyaku.pretrained.bert;

import java.util.stream.Stream;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.folder.WeightFile;
import org.taiyaku.pretrained.layers.Linear;
import org.taiyaku.pretrained.layers.WeightPacker;

/** Finds an encoder's tensors in a file, under whichever names it was saved with. */
public final class BertWeights {
  private static final String PIECES = "embeddings.word_embeddings.weight";

  private final WeightPacker packer;
  private final WeightFile file;
  private final BertShape shape;
  private final String prefix;

  /** A model that was saved with the head of some task has its encoder under a prefix. */
  public BertWeights(WeightPacker packer, BertShape shape) {
    this.packer = packer;
    file = packer.file();
    this.shape = shape;
    prefix =
        Stream.of("bert.", "roberta.").filter(p -> file.has(p + PIECES)).findFirst().orElse("");
    // From here on, the number of layers may size a list.
    outputBias(shape.layers());
  }

  /** The sizes that the tensors must have. */
  public BertShape shape() {
    return shape;
  }

  /** The bias of the last product in a layer, counted from 1. */
  public float[] outputBias(int layer) {
    return file.get(prefix + nameOf(layer) + "output.dense.bias", shape.width()).vector();
  }

  /** The layer through which the first piece's state becomes the vector of the whole text. */
  public Linear pooler() {
    return linear("pooler.dense", shape.width(), shape.width());
  }

  Kernels kernels() {
    return packer.kernels();
  }

  static String nameOf(int layer) {
    return "encoder.layer." + (layer - 1) + ".";
  }

  StoredTensor embeddings(String kind, int rows) {
    return file.get(prefix + "embeddings." + kind + "_embeddings.weight", rows, shape.width());
  }

  Linear linear(String name, int inputs, int outputs) {
    return packer.linear(prefix + name, inputs, outputs);
  }

  LayerNorm norm(String name) {
    String path = prefix + name + ".LayerNorm.";
    boolean old = file.has(path + "gamma");
    return new LayerNorm(
        file.get(path + (old ? "gamma" : "weight"), shape.width()).vector(),
        file.get(path + (old ? "beta" : "bias"), shape.width()).vector(),
        shape.epsilon());
  }
}
