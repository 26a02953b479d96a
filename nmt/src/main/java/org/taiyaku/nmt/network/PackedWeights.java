package org.taiyaku.nmt.network;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;

/** The matrices of a network, laid out for multiplying in one direction. */
public final class PackedWeights {
  private final Weights weights;
  private final boolean backward;
  private final Map<Weight, PackedMatrix> packed = new EnumMap<>(Weight.class);

  private PackedWeights(Kernels kernels, Weights weights, boolean backward) {
    this.weights = weights;
    this.backward = backward;
    for (Weight weight : Weights.present(weights.shape())) {
      if (weight.role() == Weight.Role.LAYER || weight == weights.shape().output()) {
        float[][] matrix = weights.matrix(weight);
        packed.put(
            weight, isTransposed(weight) ? kernels.packTransposed(matrix) : kernels.pack(matrix));
      }
    }
  }

  /** Matrices that take a layer's input to its output. */
  public static PackedWeights forward(Kernels kernels, Weights weights) {
    return new PackedWeights(kernels, weights, false);
  }

  /** Their transposes, which take the gradient of a layer's output to that of its input. */
  public static PackedWeights backward(Kernels kernels, Weights weights) {
    return new PackedWeights(kernels, weights, true);
  }

  private boolean isTransposed(Weight weight) {
    // The output table is stored outputs × inputs, the other way round from a layer.
    return backward != (weight.role() == Weight.Role.TABLE);
  }

  /** Packs the weights again after they have changed. */
  public void refresh(Workers workers) {
    List<Weight> all = List.copyOf(packed.keySet());
    // From the end, so that the largest, the output layer, does not start last.
    workers.forEach(all.size(), i -> refresh(all.get(all.size() - 1 - i)));
  }

  private void refresh(Weight weight) {
    if (isTransposed(weight)) {
      get(weight).setTransposed(weights.matrix(weight));
    } else {
      get(weight).set(weights.matrix(weight));
    }
  }

  /** One layer's matrix. */
  public PackedMatrix get(Weight weight) {
    return Objects.requireNonNull(packed.get(weight));
  }
}
