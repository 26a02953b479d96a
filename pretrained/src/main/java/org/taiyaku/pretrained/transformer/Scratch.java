package org.taiyaku.pretrained.transformer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** One thread's working matrices, which every layer and step uses again. */
final class Scratch {
  /** Matrices for different uses never share memory. */
  enum Use {
    STATES,
    NORMED,
    QUERIES,
    KEYS,
    VALUES,
    EXPANDED,
    LOGITS
  }

  private record Key(Use use, int columns) {}

  private final Map<Key, float[][]> matrices = new HashMap<>();

  /** A matrix that holds whatever its last user left. */
  float[][] rows(Use use, int count, int columns) {
    var key = new Key(use, columns);
    float[][] held = matrices.getOrDefault(key, new float[0][]);
    float[][] rows = Arrays.copyOf(held, count);
    if (count > held.length) {
      for (int row = held.length; row < count; row++) {
        rows[row] = new float[columns];
      }
      matrices.put(key, rows);
    }
    return rows;
  }
}
