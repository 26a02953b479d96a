package org.taiyaku.pretrained.transformer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.tensor.Activation;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention;
import org.taiyaku.pretrained.layers.Linear;

/**
 * The packed weights of an encoder-decoder Transformer (Vaswani et al. 2017). They are only read,
 * so threads share them; {@link TransformerDecoder} does the arithmetic.
 */
public final class Transformer {
  final Kernels kernels;
  final Side encoder;
  final Side decoder;
  final float outputScale;

  /**
   * The encoder or the decoder. With no closing norm each sublayer f computes {@code norm(x +
   * f(x))}, as in Marian. With one it computes {@code x + f(norm(x))}, as in T5.
   */
  record Side(
      Embeddings embeddings,
      Positions positions,
      MultiHeadAttention attention,
      int heads,
      List<Layer> layers,
      @Nullable LayerNorm closingNorm) {}

  /** Only the decoder's layers attend to the source. */
  record Layer(Projections self, @Nullable Projections cross, FeedForward feedForward) {}

  /** The matrices round one attention. */
  record Projections(Linear query, Linear key, Linear value, Linear output, LayerNorm norm) {}

  /** {@code f(x) = contract(activation(expand(x)))}. */
  record FeedForward(Linear expand, Activation activation, Linear contract, LayerNorm norm) {}

  /** The decoder's last state is multiplied by {@code outputScale}, then by its embeddings. */
  Transformer(Kernels kernels, Side encoder, Side decoder, float outputScale) {
    this.kernels = kernels;
    this.encoder = encoder;
    this.decoder = decoder;
    this.outputScale = outputScale;
  }

  /** Every source id is lower. */
  public int sourcePieces() {
    return encoder.embeddings.size();
  }

  /** Every target id is lower. */
  public int targetPieces() {
    return decoder.embeddings.size();
  }

  /** The sizes, for people to read. */
  @Override
  public String toString() {
    return encoder.layers.size()
        + " + "
        + decoder.layers.size()
        + " layers of width "
        + decoder.embeddings.width()
        + ", "
        + targetPieces()
        + " pieces";
  }
}
