package org.taiyaku.pretrained.folder;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The floating-point tensors of a weight file, by name, whatever the file's format. */
public record WeightFile(Path file, Map<String, StoredTensor> tensors) {
  /** Whether there is such a tensor. */
  public boolean has(String name) {
    return tensors.containsKey(name);
  }

  /** The tensor, which must have the shape that the model's settings imply. */
  public StoredTensor get(String name, int... shape) {
    StoredTensor tensor = tensors.get(name);
    if (tensor == null) {
      throw ModelFaults.damaged(file, "it has no " + name + " in float32, float16 or bfloat16");
    }
    List<Long> expected = Arrays.stream(shape).asLongStream().boxed().toList();
    if (!tensor.shape().equals(expected)) {
      throw ModelFaults.damaged(
          file, name + " has the shape " + tensor.shape() + ", but the settings imply " + expected);
    }
    return tensor;
  }
}
