package org.taiyaku.nmt.search;

import static org.taiyaku.nmt.network.Weight.BACKWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.BACKWARD_WORD;
import static org.taiyaku.nmt.network.Weight.DECODER_CONTEXT;
import static org.taiyaku.nmt.network.Weight.FORWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.FORWARD_WORD;
import static org.taiyaku.nmt.network.Weight.READOUT_CONTEXT;
import static org.taiyaku.nmt.network.Weight.SOURCE_EMBEDDING;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Covered;
import org.taiyaku.nmt.network.Encoder;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Sequences;

/**
 * An encoded source sentence. The decoder only ever multiplies the context by a matrix, and {@code
 * (Σ_j α_j h_j) W = Σ_j α_j (h_j W)}, so each {@code h_j W} is computed here once for all steps and
 * hypotheses.
 */
public final class Source {
  final float[][] keys;
  final float[] start;
  final PackedMatrix toGates;
  final PackedMatrix toReadout;
  final Covered coverage;

  private Source(
      float[][] keys,
      float[] start,
      PackedMatrix toGates,
      PackedMatrix toReadout,
      Covered coverage) {
    this.coverage = coverage;
    this.keys = keys;
    this.start = start;
    this.toGates = toGates;
    this.toReadout = toReadout;
  }

  /** Encodes sentences of pieces together. */
  static List<Source> encode(Network network, List<int[]> sentences) {
    var source = new Sequences(sentences);
    // The members of an n-best list share most of their words, and each is projected once.
    int[] distinct = Arrays.stream(source.pieces()).sorted().distinct().toArray();
    int[] rows =
        Arrays.stream(source.pieces()).map(p -> Arrays.binarySearch(distinct, p)).toArray();
    float[][] words = network.weights().embed(SOURCE_EMBEDDING, distinct);
    var encoder =
        new Encoder(
            network,
            source,
            Tensors.copy(Tensors.select(network.affine(words, FORWARD_WORD, FORWARD_BIAS), rows)),
            Tensors.copy(
                Tensors.select(network.affine(words, BACKWARD_WORD, BACKWARD_BIAS), rows)));
    float[][][] keys = source.split(encoder.keys());
    float[][][] toGates = source.split(network.layer(DECODER_CONTEXT).times(encoder.states()));
    float[][][] toReadout = source.split(network.layer(READOUT_CONTEXT).times(encoder.states()));
    List<? extends Covered> coverage = Covered.start(network, source, encoder.states());
    return IntStream.range(0, source.count())
        .mapToObj(
            s ->
                new Source(
                    keys[s],
                    encoder.start()[s],
                    network.kernels().pack(toGates[s]),
                    network.kernels().pack(toReadout[s]),
                    coverage.get(s)))
        .toList();
  }
}
