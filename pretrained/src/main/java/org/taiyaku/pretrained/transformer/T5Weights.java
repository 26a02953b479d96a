package org.taiyaku.pretrained.transformer;

import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Activation;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.WeightFile;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.transformer.Transformer.FeedForward;
import org.taiyaku.pretrained.transformer.Transformer.Layer;
import org.taiyaku.pretrained.transformer.Transformer.Projections;
import org.taiyaku.pretrained.transformer.Transformer.Side;

/** Reads a network of T5's first generation, by the names and defaults of {@code transformers}. */
public final class T5Weights {
  private static final int MAX_REACH = 1 << 16;

  private final WeightPacker packer;
  private final JsonSettings config;
  private final WeightFile file;
  private final int width;
  private final int heads;
  private final int headSize;

  private T5Weights(JsonSettings config, WeightPacker packer) {
    this.packer = packer;
    this.config = config;
    file = packer.file();
    width = config.size("d_model");
    heads = config.size("num_heads");
    headSize = config.size("d_kv");
  }

  /** Packs every weight. */
  public static Transformer read(JsonSettings config, WeightPacker packer, Workers workers) {
    if (!config.text("feed_forward_proj", "relu").equals("relu")
        || !config.flag("tie_word_embeddings", true)) {
      throw config.unsupported("a model of T5's later generations (1.1, mT5, Flan)");
    }
    var reader = new T5Weights(config, packer);
    int pieces = config.size("vocab_size");
    var embeddings =
        new Embeddings(
            packer, reader.file.get("shared.weight", pieces, reader.width), new float[pieces]);
    String decoderLayers = config.has("num_decoder_layers") ? "num_decoder_layers" : "num_layers";
    return new Transformer(
        packer.kernels(),
        reader.side("encoder", config.size("num_layers"), embeddings, workers),
        reader.side("decoder", config.size(decoderLayers), embeddings, workers),
        (float) (1 / Math.sqrt(reader.width)));
  }

  private Side side(String side, int count, Embeddings embeddings, Workers workers) {
    int buckets = config.integer("relative_attention_num_buckets", 32);
    int reach = config.integer("relative_attention_max_distance", 128);
    if (count > file.tensors().size() || buckets < 4 || reach < buckets || reach > MAX_REACH) {
      throw config.damaged("its layers or its buckets of distance are impossible");
    }
    // Every layer uses the first one's biases.
    String biases = side + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight";
    return new Side(
        embeddings,
        new DistanceBias(file.get(biases, buckets, heads).matrix(), reach, side.equals("encoder")),
        new MultiHeadAttention(packer.kernels(), heads, headSize, 1),
        heads,
        workers.map(IntStream.range(0, count).boxed().toList(), n -> layer(side, n)),
        norm(side + ".final_"));
  }

  private Layer layer(String side, int number) {
    String name = side + ".block." + number + ".layer.";
    boolean decoder = side.equals("decoder");
    String last = name + (decoder ? "2." : "1.");
    int expanded = config.size("d_ff");
    return new Layer(
        attention(name + "0.", "SelfAttention"),
        decoder ? attention(name + "1.", "EncDecAttention") : null,
        new FeedForward(
            packer.unbiased(last + "DenseReluDense.wi", width, expanded),
            Activation.RELU,
            packer.unbiased(last + "DenseReluDense.wo", expanded, width),
            norm(last)));
  }

  private Projections attention(String sublayer, String kind) {
    String name = sublayer + kind;
    int inner = heads * headSize;
    return new Projections(
        packer.unbiased(name + ".q", width, inner),
        packer.unbiased(name + ".k", width, inner),
        packer.unbiased(name + ".v", width, inner),
        packer.unbiased(name + ".o", inner, width),
        norm(sublayer));
  }

  private LayerNorm norm(String prefix) {
    return LayerNorm.rootMeanSquare(
        file.get(prefix + "layer_norm.weight", width).vector(),
        (float) config.number("layer_norm_epsilon", 1e-6));
  }
}
