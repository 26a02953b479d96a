package org.taiyaku.pretrained.encoder;

/** How the states of a text's pieces become one vector for the text. */
public enum Pooling {
  /** The first piece at the top layer, through a tanh layer, as LaBSE was trained. */
  FIRST_PIECE,
  /** The mean at the top layer, as most sentence encoders were trained. */
  TOP_MEAN,
  /** The mean at the layer that words are read from, which spares the layers above it. */
  WORD_LAYER_MEAN
}
