package org.taiyaku.pretrained.transformer;

import org.taiyaku.core.tensor.MultiHeadAttention.Observer;

/** How a network learns the order of its pieces: from their embeddings, or in self-attention. */
interface Positions {
  /** Turns a piece's embedding into the network's input at a position, from 0. */
  default void mark(int position, float[] embedding) {}

  /** The bias for self-attention, whose keys start at position 0 and queries at {@code first}. */
  default Observer bias(int first) {
    return Observer.NONE;
  }
}
