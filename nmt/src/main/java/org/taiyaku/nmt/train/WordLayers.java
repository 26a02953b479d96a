package org.taiyaku.nmt.train;

import static org.taiyaku.nmt.network.Weight.BACKWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.BACKWARD_WORD;
import static org.taiyaku.nmt.network.Weight.COVERAGE_BIAS;
import static org.taiyaku.nmt.network.Weight.COVERAGE_WORD;
import static org.taiyaku.nmt.network.Weight.DECODER_BIAS;
import static org.taiyaku.nmt.network.Weight.DECODER_WORD;
import static org.taiyaku.nmt.network.Weight.FORWARD_BIAS;
import static org.taiyaku.nmt.network.Weight.FORWARD_WORD;
import static org.taiyaku.nmt.network.Weight.QUERY_WORD;
import static org.taiyaku.nmt.network.Weight.READOUT_BIAS;
import static org.taiyaku.nmt.network.Weight.READOUT_WORD;
import static org.taiyaku.nmt.network.Weight.SOURCE_EMBEDDING;
import static org.taiyaku.nmt.network.Weight.TARGET_EMBEDDING;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Weight;

/**
 * The layers that read an embedding, for one batch. About two in three of a batch's pieces repeat
 * an earlier one, so each distinct piece gets one dropout mask and goes through these layers once,
 * forward and backward.
 */
final class WordLayers {
  private final List<Layer> layers;
  private final List<float[][]> outputs;

  /** The distinct pieces of one side, in rising order, and their embeddings after dropout. */
  private static final class Words {
    final Weight table;
    final int[] pieces;
    final Dropout.Mask mask;
    final float[][] embedded;

    Words(Network network, Weight table, Stream<int[]> sentences, Dropout dropout) {
      this.table = table;
      pieces = sentences.flatMapToInt(Arrays::stream).sorted().distinct().toArray();
      mask = dropout.draw(pieces.length, network.shape().embedding());
      embedded = mask.apply(network.weights().embed(table, pieces));
    }

    int rowOf(int piece) {
      return Arrays.binarySearch(pieces, piece);
    }
  }

  private record Layer(Words words, Weight matrix, @Nullable Weight bias) {
    float[][] forward(Network network) {
      return bias == null
          ? network.layer(matrix).times(words.embedded)
          : network.affine(words.embedded, matrix, bias);
    }

    Tape backward(List<Tape> shards, PackedWeights transposed, int width) {
      float[][] dOutputs = Tensors.zeros(words.pieces.length, width);
      for (Tape shard : shards) {
        Tape.PieceRows used = shard.wordOutputs(matrix);
        for (int i = 0; i < used.pieces().length; i++) {
          Tensors.add(used.rows()[i], dOutputs[words.rowOf(used.pieces()[i])]);
        }
      }
      var tape = new Tape();
      tape.product(matrix, words.embedded, dOutputs);
      if (bias != null) {
        tape.sum(bias, dOutputs);
      }
      float[][] dEmbedded = words.mask.apply(transposed.get(matrix).times(dOutputs));
      tape.lookup(words.table, words.pieces, dEmbedded);
      return tape;
    }
  }

  WordLayers(Network network, List<PiecePair> batch, Dropout dropout, Workers workers) {
    var source =
        new Words(network, SOURCE_EMBEDDING, batch.stream().map(PiecePair::source), dropout);
    // The end marker, which every target has, is also the piece before its first.
    var target =
        new Words(network, TARGET_EMBEDDING, batch.stream().map(PiecePair::target), dropout);
    layers =
        Stream.of(
                new Layer(source, FORWARD_WORD, FORWARD_BIAS),
                new Layer(source, BACKWARD_WORD, BACKWARD_BIAS),
                new Layer(target, DECODER_WORD, DECODER_BIAS),
                new Layer(target, READOUT_WORD, READOUT_BIAS),
                new Layer(target, QUERY_WORD, null),
                new Layer(target, COVERAGE_WORD, COVERAGE_BIAS))
            .filter(layer -> layer.matrix.rows(network.shape()) > 0)
            .toList();
    outputs = workers.map(layers, layer -> layer.forward(network));
  }

  /** A layer's output for each of these pieces, with its bias. The rows are new. */
  float[][] outputs(Weight matrix, int[] pieces) {
    int index = layers.stream().map(Layer::matrix).toList().indexOf(matrix);
    int[] rows = Arrays.stream(pieces).map(layers.get(index).words::rowOf).toArray();
    return Tensors.copy(Tensors.select(outputs.get(index), rows));
  }

  /** The shards' tapes, and after them those that take their word outputs' gradients back. */
  List<Tape> backward(List<Tape> shards, PackedWeights transposed, Workers workers) {
    var tapes = new ArrayList<>(shards);
    tapes.addAll(
        workers.map(
            layers,
            layer ->
                layer.backward(shards, transposed, outputs.get(layers.indexOf(layer))[0].length)));
    return tapes;
  }
}
