package org.taiyaku.nmt.network;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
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
      if (weight.role() == Weight.Role.LAYER) {
        float[][] matrix = weights.matrix(weight);
        packed.put(weight, backward ? kernels.packTransposed(matrix) : kernels.pack(matrix));
      }
    }
  }

  /** Matrices that take a layer's input to its output. */
  public static PackedWeights forward(Kernels kernels, Weights weights) {
    return new PackedWeights(kernels, weights, false);
  }

  /** The same with the output layer, which training packs for itself, a sample at a time. */
  static PackedWeights withOutput(Kernels kernels, Weights weights) {
    PackedWeights all = forward(kernels, weights);
    Weight output = weights.shape().output();
    // The table is stored outputs × inputs, the other way round from a layer.
    all.packed.put(output, kernels.packTransposed(weights.matrix(output)));
    return all;
  }

  /** The transposes, which take the gradient of a layer's output to that of its input. */
  public static PackedWeights backward(Kernels kernels, Weights weights) {
    return new PackedWeights(kernels, weights, true);
  }

  /** Packs a parameter again after it has changed, if it is a layer's matrix. */
  public void refresh(Weight weight) {
    if (weight.role() == Weight.Role.LAYER && backward) {
      get(weight).setTransposed(weights.matrix(weight));
    } else if (weight.role() == Weight.Role.LAYER) {
      get(weight).set(weights.matrix(weight));
    }
  }

  /** One layer's matrix. */
  public PackedMatrix get(Weight weight) {
    return Objects.requireNonNull(packed.get(weight));
  }
}
