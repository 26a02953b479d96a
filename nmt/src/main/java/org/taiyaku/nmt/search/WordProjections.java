package org.taiyaku.nmt.search;

import static org.taiyaku.nmt.network.Weight.COVERAGE_BIAS;
import static org.taiyaku.nmt.network.Weight.COVERAGE_WORD;
import static org.taiyaku.nmt.network.Weight.DECODER_BIAS;
import static org.taiyaku.nmt.network.Weight.DECODER_WORD;
import static org.taiyaku.nmt.network.Weight.QUERY_WORD;
import static org.taiyaku.nmt.network.Weight.READOUT_BIAS;
import static org.taiyaku.nmt.network.Weight.READOUT_WORD;
import static org.taiyaku.nmt.network.Weight.TARGET_EMBEDDING;

import java.util.Arrays;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Network;

/** The products of {@code E y_(i−1)}, kept by piece, because hypotheses repeat their words. */
final class WordProjections {
  private static final int MAX_KEPT = 2048;

  // Each is indexed by piece, and null where the piece has not been met.
  final float[][] queries;
  final float[][] gates;
  final float[][] readouts;
  final float[][] coverageGates;

  private final Network network;
  private int kept;

  WordProjections(Network network) {
    this.network = network;
    queries = new float[network.shape().targetPieces()][];
    gates = new float[queries.length][];
    readouts = new float[queries.length][];
    coverageGates = new float[queries.length][];
  }

  /** Makes sure that these pieces have their rows. */
  void prepare(int[] pieces) {
    if (kept > MAX_KEPT) {
      Arrays.fill(queries, null);
      Arrays.fill(gates, null);
      Arrays.fill(readouts, null);
      Arrays.fill(coverageGates, null);
      kept = 0;
    }
    int[] missing =
        Arrays.stream(pieces).filter(piece -> queries[piece] == null).distinct().toArray();
    float[][] words = network.weights().embed(TARGET_EMBEDDING, missing);
    float[][] newQueries = network.layer(QUERY_WORD).times(words);
    float[][] newGates = network.affine(words, DECODER_WORD, DECODER_BIAS);
    float[][] newReadouts = network.affine(words, READOUT_WORD, READOUT_BIAS);
    float[][] newCoverageGates =
        network.shape().coverage() == Coverage.NEURAL
            ? network.affine(words, COVERAGE_WORD, COVERAGE_BIAS)
            : Tensors.repeat(new float[0], missing.length);
    for (int k = 0; k < missing.length; k++) {
      queries[missing[k]] = newQueries[k];
      gates[missing[k]] = newGates[k];
      readouts[missing[k]] = newReadouts[k];
      coverageGates[missing[k]] = newCoverageGates[k];
    }
    kept += missing.length;
  }
}
