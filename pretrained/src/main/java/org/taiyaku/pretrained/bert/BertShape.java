package org.taiyaku.pretrained.bert;

import org.taiyaku.core.tensor.Activation;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.layers.Activations;

/**
 * What {@code config.json} says of an encoder.
 *
 * @param innerWidth the width between the two products of a feed-forward layer
 * @param positions the number of rows in the table of positions
 * @param firstPosition the row for a text's first piece: XLM-R counts on from its padding's id
 */
public record BertShape(
    int vocabulary,
    int width,
    int innerWidth,
    int heads,
    int layers,
    int positions,
    int firstPosition,
    int tokenTypes,
    float epsilon,
    Activation activation) {
  private static final int MIN_WINDOW = 8;

  /** Reads the settings, and checks them against each other. */
  public static BertShape read(JsonSettings config) {
    String positions = config.text("position_embedding_type", "absolute");
    if (!positions.equals("absolute")) {
      throw config.unsupported("the position embedding " + positions);
    }
    if (config.flag("is_decoder", false)) {
      throw config.unsupported("BERT as a decoder");
    }
    var shape =
        new BertShape(
            config.size("vocab_size"),
            config.size("hidden_size"),
            config.size("intermediate_size"),
            config.size("num_attention_heads"),
            config.size("num_hidden_layers"),
            config.size("max_position_embeddings"),
            config.text("model_type").equals("bert") ? 0 : config.integer("pad_token_id", 1) + 1,
            config.integer("type_vocab_size", 2),
            (float) config.number("layer_norm_eps", 1e-12),
            Activations.named(config, "hidden_act", "gelu"));
    if (shape.width % shape.heads != 0) {
      throw config.damaged(shape.heads + " heads cannot share a width of " + shape.width);
    }
    if (shape.firstPosition < 0 || shape.window() < MIN_WINDOW) {
      throw config.damaged("its positions leave no room for text");
    }
    return shape;
  }

  /** The most ids that the network can read at once. */
  public int window() {
    return positions - firstPosition;
  }
}
