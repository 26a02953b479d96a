package org.taiyaku.nmt.network;

import org.taiyaku.core.tensor.Tensors;

/** Source sentences after the bidirectional LSTM: all that the decoder reads. */
public final class Encoder {
  private final Recurrence forward;
  private final Recurrence backward;
  private final float[][] states;
  private final float[][] keys;
  private final float[][] summaries;
  private final float[][] start;

  /** Encodes from each direction's biased and projected embeddings, which are overwritten. */
  public Encoder(
      Network network, Sequences source, float[][] forwardGates, float[][] backwardGates) {
    forward = new Recurrence(network, Weight.FORWARD_STATE, source, false, forwardGates);
    backward = new Recurrence(network, Weight.BACKWARD_STATE, source, true, backwardGates);
    states = Tensors.beside(forward.hidden(), backward.hidden());
    keys = network.affine(states, Weight.KEY, Weight.KEY_BIAS);
    summaries = Tensors.select(backward.hidden(), source.rowsAt(0, false));
    start = network.affine(summaries, Weight.START, Weight.START_BIAS);
    for (float[] row : start) {
      network.kernels().tanh(row, 0, row.length);
    }
  }

  /** The left-to-right LSTM. */
  public Recurrence forward() {
    return forward;
  }

  /** The right-to-left LSTM. */
  public Recurrence backward() {
    return backward;
  }

  /** h_j, for each piece. */
  public float[][] states() {
    return states;
  }

  /** h_j's share of the attention energy, for each piece. */
  public float[][] keys() {
    return keys;
  }

  /** The backward LSTM's last state, for each sentence. */
  public float[][] summaries() {
    return summaries;
  }

  /** s_0, for each sentence. */
  public float[][] start() {
    return start;
  }
}
