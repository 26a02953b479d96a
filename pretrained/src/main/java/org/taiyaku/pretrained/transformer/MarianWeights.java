package org.taiyaku.pretrained.transformer;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.folder.WeightFile;
import org.taiyaku.pretrained.layers.Activations;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.transformer.Transformer.FeedForward;
import org.taiyaku.pretrained.transformer.Transformer.Layer;
import org.taiyaku.pretrained.transformer.Transformer.Projections;
import org.taiyaku.pretrained.transformer.Transformer.Side;

/** Reads a Marian network, such as OPUS-MT's, by the names and defaults of {@code transformers}. */
public final class MarianWeights {
  private static final float EPSILON = 1e-5f;

  private final WeightPacker packer;
  private final JsonSettings config;
  private final WeightFile file;
  private final int width;

  private MarianWeights(JsonSettings config, WeightPacker packer) {
    this.packer = packer;
    this.config = config;
    file = packer.file();
    width = config.size("d_model");
  }

  /** Packs every weight. */
  public static Transformer read(JsonSettings config, WeightPacker packer, Workers workers) {
    if (!config.flag("tie_word_embeddings", true)) {
      throw config.unsupported("a Marian model with an output layer apart from its embeddings");
    }
    var reader = new MarianWeights(config, packer);
    boolean shared = config.flag("share_encoder_decoder_embeddings", true);
    int sourcePieces = config.size("vocab_size");
    int targetPieces = shared ? sourcePieces : config.integer("decoder_vocab_size", sourcePieces);
    // lm_head.weight is never read: it repeats the embeddings, and some conversions got it wrong.
    StoredTensor table = reader.embeddings("decoder", shared, targetPieces);
    float[] bias =
        reader.file.has("final_logits_bias")
            ? reader.file.get("final_logits_bias", 1, targetPieces).vector()
            : new float[targetPieces];
    var target = new Embeddings(packer, table, bias);
    Embeddings source =
        shared
            ? target
            : new Embeddings(
                packer, reader.embeddings("encoder", false, sourcePieces), new float[sourcePieces]);
    return new Transformer(
        packer.kernels(),
        reader.side("encoder", source, workers),
        reader.side("decoder", target, workers),
        1);
  }

  /** Of tied tensors a file may keep any one. */
  private StoredTensor embeddings(String side, boolean shared, int pieces) {
    String own = "model." + side + ".embed_tokens.weight";
    List<String> names =
        shared
            ? List.of("model.shared.weight", own, "model.encoder.embed_tokens.weight")
            : List.of(own);
    return file.get(
        names.stream().filter(file::has).findFirst().orElse(names.get(0)), pieces, width);
  }

  private Side side(String side, Embeddings embeddings, Workers workers) {
    int heads = config.size(side + "_attention_heads");
    int count = config.size(side + "_layers");
    if (width % heads != 0 || count > file.tensors().size()) {
      throw config.damaged("the " + side + "'s heads or layers do not fit the weights");
    }
    float scale = config.flag("scale_embedding", false) ? (float) Math.sqrt(width) : 1;
    return new Side(
        embeddings,
        new Sinusoids(scale),
        new MultiHeadAttention(packer.kernels(), heads, width / heads),
        heads,
        workers.map(IntStream.range(0, count).boxed().toList(), n -> layer(side, n)),
        null);
  }

  private Layer layer(String side, int number) {
    String name = "model." + side + ".layers." + number + ".";
    int expanded = config.size(side + "_ffn_dim");
    return new Layer(
        attention(name + "self_attn"),
        side.equals("decoder") ? attention(name + "encoder_attn") : null,
        new FeedForward(
            packer.linear(name + "fc1", width, expanded),
            Activations.named(config, "activation_function", "gelu"),
            packer.linear(name + "fc2", expanded, width),
            norm(name + "final_layer_norm")));
  }

  private Projections attention(String name) {
    return new Projections(
        packer.linear(name + ".q_proj", width, width),
        packer.linear(name + ".k_proj", width, width),
        packer.linear(name + ".v_proj", width, width),
        packer.linear(name + ".out_proj", width, width),
        norm(name + "_layer_norm"));
  }

  private LayerNorm norm(String name) {
    return new LayerNorm(
        file.get(name + ".weight", width).vector(),
        file.get(name + ".bias", width).vector(),
        EPSILON);
  }
}
