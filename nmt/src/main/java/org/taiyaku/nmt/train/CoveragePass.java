package org.taiyaku.nmt.train;

import static org.taiyaku.nmt.network.Weight.COVERAGE_KEY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Covered;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Sequences;

/**
 * Attention whose keys gain {@code COVERAGE_KEY C_(i−1)j}. A subclass says how C moves from one
 * step to the next.
 */
abstract class CoveragePass<C extends Covered> extends AttentionPass {
  /** Each sentence's coverage before its first step. */
  final List<C> initial;

  /** The coverage that each row's attention reads. */
  final List<C> read;

  /** For each sentence, the gradient of C at the row that the backward pass has reached. */
  final float[][][] dStates;

  private final float[][] dAlphaFromLater;
  private final float[][][] dRowKeys;

  CoveragePass(Network network, EncoderPass source, Sequences target, List<C> initial) {
    super(network, source, target);
    this.initial = initial;
    read = new ArrayList<>(Collections.nCopies(alphas.length, initial.get(0)));
    int pieces = source.source.pieces().length;
    dStates = source.source.split(Tensors.zeros(pieces, network.shape().coverageSize()));
    dAlphaFromLater = new float[target.count()][];
    Arrays.setAll(dAlphaFromLater, s -> new float[keys[s].length]);
    dRowKeys = new float[alphas.length][][];
  }

  /** The coverage for a row that is not its sentence's first. */
  abstract C update(int row);

  /** Takes {@link #dStates} back through {@link #update}. Returns the gradient of the earlier α. */
  abstract float[] updateBackward(PackedWeights transposed, int row);

  abstract float[][] statesOf(C coverage);

  @Override
  final float[][] advance(int row) {
    int s = target.sentenceOf(row);
    read.set(row, target.isFirst(row) ? initial.get(s) : update(row));
    return read.get(row).addTo(keys[s]);
  }

  @Override
  final float[] weightsBackward(PackedWeights transposed, int row, float[] query, float[] dAlpha) {
    int s = target.sentenceOf(row);
    Tensors.add(dAlphaFromLater[s], dAlpha);
    dRowKeys[row] = Tensors.zeros(dAlpha.length, query.length);
    float[] dQuery =
        energyBackward(row, query, read.get(row).addTo(keys[s]), dAlpha, dRowKeys[row]);
    for (int j = 0; j < dAlpha.length; j++) {
      Tensors.add(dRowKeys[row][j], dKeys[s][j]);
    }
    transposed.get(COVERAGE_KEY).multiplyAdd(dRowKeys[row], dStates[s]);
    if (!target.isFirst(row)) {
      dAlphaFromLater[s] = updateBackward(transposed, row);
    }
    return dQuery;
  }

  @Override
  void finish(Tape tape) {
    super.finish(tape);
    tape.product(
        COVERAGE_KEY,
        Tensors.stack(read.stream().map(this::statesOf).toList()),
        Tensors.stack(Arrays.asList(dRowKeys)));
  }
}
