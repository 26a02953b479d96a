package org.taiyaku.pretrained.transformer;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.search.NextPieces;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.layers.WeightPacker;

/**
 * The vector of each piece, which is also its column of the output layer and is held once for both.
 * The columns lie in blocks, so that a batch's logits for one block fit in the cache.
 */
final class Embeddings {
  private static final int BLOCK = 512;

  private final Kernels kernels;
  private final PackedMatrix[] blocks;
  private final float[][] biases;
  private final int size;

  /** Packs a {@code pieces × width} tensor. The bias has a logit for each piece. */
  Embeddings(WeightPacker packer, StoredTensor table, float[] bias) {
    kernels = packer.kernels();
    size = table.rows();
    var packed = new PackedMatrix[(size + BLOCK - 1) / BLOCK];
    biases = new float[packed.length][];
    for (int b = 0; b < packed.length; b++) {
      biases[b] = Arrays.copyOfRange(bias, b * BLOCK, Math.min(size, (b + 1) * BLOCK));
      packed[b] = kernels.allocate(table.columns(), biases[b].length, packer.precision());
    }
    table.forEachBlock(
        (rows, first) -> {
          for (int from = 0, to; from < rows.length; from = to) {
            int column = (first + from) % BLOCK;
            to = Math.min(rows.length, from + BLOCK - column);
            packed[(first + from) / BLOCK].setColumns(column, Arrays.copyOfRange(rows, from, to));
          }
        });
    blocks = packed;
  }

  int size() {
    return size;
  }

  int width() {
    return blocks[0].rows();
  }

  void lookUp(int piece, float[] out) {
    blocks[piece / BLOCK].column(piece % BLOCK, out);
  }

  /** Hands {@code logits = state × embeddingsᵀ + bias} to each state's reader, block by block. */
  void predict(float[][] states, List<NextPieces> readers, Scratch scratch) {
    for (int b = 0; b < blocks.length; b++) {
      float[][] logits = scratch.rows(Scratch.Use.LOGITS, states.length, biases[b].length);
      blocks[b].multiply(states, Tensors.repeat(biases[b], states.length), logits);
      for (int row = 0; row < states.length; row++) {
        readers.get(row).read(kernels, logits[row], b * BLOCK);
      }
    }
  }
}
