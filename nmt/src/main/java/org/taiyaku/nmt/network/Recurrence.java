package org.taiyaku.nmt.network;

import static org.taiyaku.core.tensor.Tensors.select;

import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;

/** One direction of the encoder: an LSTM run over sentences from a zero state, and back. */
public final class Recurrence {
  private final Kernels kernels;
  private final Sequences sequences;
  private final boolean reversed;
  private final float[][] gates;
  private final float[][] hidden;
  private final float[][] cell;
  private final float[][] previousHidden;
  private final float[][] previousCell;

  /**
   * Runs the LSTM.
   *
   * @param gates each row's bias and projected input, which are overwritten
   */
  public Recurrence(
      Network network, Weight recurrent, Sequences sequences, boolean reversed, float[][] gates) {
    this.kernels = network.kernels();
    this.sequences = sequences;
    this.reversed = reversed;
    this.gates = gates;
    int size = network.shape().hidden();
    hidden = Tensors.zeros(gates.length, size);
    cell = Tensors.zeros(gates.length, size);
    float[][] zero = Tensors.repeat(new float[size], sequences.count());
    previousHidden = sequences.previous(hidden, zero, reversed);
    previousCell = sequences.previous(cell, zero, reversed);
    for (int step = 0; step < sequences.longest(); step++) {
      int[] rows = sequences.rowsAt(step, reversed);
      if (step > 0) {
        network.layer(recurrent).multiplyAdd(select(previousHidden, rows), select(gates, rows));
      }
      for (int row : rows) {
        Lstm.forward(kernels, gates[row], previousCell[row], cell[row], hidden[row]);
      }
    }
  }

  /** The state after each piece. */
  public float[][] hidden() {
    return hidden;
  }

  /** The state before each piece. */
  public float[][] previousHidden() {
    return previousHidden;
  }

  /** Backpropagates through time, using up {@code dHidden}. Returns the gates' gradient. */
  public float[][] backward(PackedMatrix recurrentTransposed, float[][] dHidden) {
    float[][] dCell = Tensors.zeros(sequences.count(), recurrentTransposed.columns());
    float[][] unused = Tensors.repeat(new float[0], sequences.count());
    float[][] dPrevious = sequences.previous(dHidden, unused, reversed);
    for (int step = sequences.longest() - 1; step >= 0; step--) {
      int[] rows = sequences.rowsAt(step, reversed);
      for (int row : rows) {
        float[] dSentenceCell = dCell[sequences.sentenceOf(row)];
        Lstm.backward(
            kernels, gates[row], previousCell[row], cell[row], dHidden[row], dSentenceCell);
      }
      if (step > 0) {
        recurrentTransposed.multiplyAdd(select(gates, rows), select(dPrevious, rows));
      }
    }
    return gates;
  }
}
