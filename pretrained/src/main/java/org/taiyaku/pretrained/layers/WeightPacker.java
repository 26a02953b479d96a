package org.taiyaku.pretrained.layers;

import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.folder.WeightFile;

/** Makes layers out of a file's matrices, for one kernel path and precision. */
public record WeightPacker(WeightFile file, Kernels kernels, Precision precision) {
  /** For the fastest path. */
  public WeightPacker(WeightFile file, Precision precision) {
    this(file, Kernels.best(), precision);
  }

  /** Reads {@code name.weight} and {@code name.bias}. */
  public Linear linear(String name, int inputs, int outputs) {
    return new Linear(
        pack(file.get(name + ".weight", outputs, inputs)),
        file.get(name + ".bias", outputs).vector());
  }

  /** Reads {@code name.weight}, for a layer that has no bias. */
  public Linear unbiased(String name, int inputs, int outputs) {
    return new Linear(pack(file.get(name + ".weight", outputs, inputs)), new float[outputs]);
  }

  /** A few rows at a time, so that the tensor is never held twice. */
  private PackedMatrix pack(StoredTensor weight) {
    PackedMatrix packed =
        kernels.allocate(/* rows= */ weight.columns(), /* columns= */ weight.rows(), precision);
    weight.forEachBlock((block, first) -> packed.setColumns(first, block));
    return packed;
  }
}
