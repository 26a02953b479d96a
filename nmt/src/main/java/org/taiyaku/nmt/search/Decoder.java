package org.taiyaku.nmt.search;

import static org.taiyaku.core.tensor.Tensors.select;
import static org.taiyaku.nmt.network.Weight.DECODER_STATE;
import static org.taiyaku.nmt.network.Weight.ENERGY;
import static org.taiyaku.nmt.network.Weight.QUERY_STATE;
import static org.taiyaku.nmt.network.Weight.READOUT_STATE;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.tensor.Attention;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Softmax;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Covered;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.subword.Subwords;

/**
 * One decoding step (equations 5, 4, 3 and 2) for many hypotheses at once. Its plain form, and its
 * test's oracle, is the forward pass of training. An instance holds scratch memory for one thread.
 */
public final class Decoder {
  private static final int LOGIT_ROWS = 64;

  private final Network network;
  private final Attention attention;
  private final WordProjections words;
  private final float[] scratch;
  private float[][] logits = new float[0][];

  /**
   * A hypothesis before it reads its last piece: s_(i−1), its cell, the coverage that the step
   * before read, and y_(i−1) in the prefix.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  public record State(
      Source source, Prefix prefix, float[] hidden, float[] cell, Covered coverage) {
    /** The state before the first piece. */
    public static State initial(Source source) {
      var empty = new Prefix(null, Subwords.END, 0, 0, new float[0]);
      return new State(
          source, empty, source.start, new float[source.start.length], source.coverage);
    }
  }

  /** A hypothesis after the step: {@code log p(w) = logits[w] − logNormalizer}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  public record Outcome(
      State from,
      float[] hidden,
      float[] cell,
      Covered coverage,
      float[] attention,
      double logNormalizer) {
    /** The hypothesis with one more piece, given by its column of the logits. */
    State then(int column, float logit) {
      int piece = from.source.output.piece(column);
      return new State(
          from.source,
          from.prefix.then(piece, logit - logNormalizer, attention),
          hidden,
          cell,
          coverage);
    }
  }

  /** Receives each hypothesis in order. The logits are only lent, and may be changed. */
  @FunctionalInterface
  public interface Listener {
    /** Takes the outcome for the state at index {@code row}. */
    void accept(int row, Outcome outcome, float[] logits);
  }

  /** Decodes with this network. */
  public Decoder(Network network) {
    this.network = network;
    attention = new Attention(network.kernels(), network.weights().vector(ENERGY));
    words = new WordProjections(network);
    scratch = new float[network.shape().targetPieces()];
  }

  /** Advances every state. It is fastest when states of one source lie together. */
  public void step(List<State> states, Listener listener) {
    int count = states.size();
    int[] pieces = states.stream().mapToInt(state -> state.prefix.piece()).toArray();
    float[][] previous = states.stream().map(State::hidden).toArray(float[][]::new);
    words.prepare(pieces);

    float[][] queries = network.layer(QUERY_STATE).times(previous, select(words.queries, pieces));
    var alphas = new float[count][];
    var coverage = new Covered[count];
    for (int row = 0; row < count; row++) {
      State state = states.get(row);
      coverage[row] =
          state.prefix.before() == null
              ? state.coverage
              : state.coverage.after(state.prefix.attention(), words.coverageGates[pieces[row]]);
      alphas[row] = attention.weights(queries[row], coverage[row].addTo(state.source.keys));
    }

    float[][] gates = network.layer(DECODER_STATE).times(previous, select(words.gates, pieces));
    float[][] pairs = Tensors.copy(select(words.readouts, pieces));
    addContexts(states, alphas, gates, pairs);
    float[][] hidden = Tensors.zeros(count, network.shape().hidden());
    float[][] cells = Tensors.zeros(count, network.shape().hidden());
    for (int row = 0; row < count; row++) {
      Lstm.forward(network.kernels(), gates[row], states.get(row).cell, cells[row], hidden[row]);
    }
    network.layer(READOUT_STATE).multiplyAdd(hidden, pairs);
    float[][] readout = Network.maxout(pairs);

    // A block of rows at a time, so that the logits are still in the cache when they are read.
    for (int first = 0; first < count; ) {
      OutputLayer output = states.get(first).source.output;
      int end = first + 1;
      while (end < Math.min(count, first + LOGIT_ROWS) && states.get(end).source.output == output) {
        end++;
      }
      if (logits.length < end - first || logits[0].length != output.size()) {
        logits = Tensors.zeros(end - first, output.size());
      }
      output.computeLogits(Arrays.copyOfRange(readout, first, end), logits);
      for (int row = first; row < end; row++) {
        double normalizer = Softmax.logSumExp(network.kernels(), logits[row - first], scratch);
        var outcome =
            new Outcome(
                states.get(row), hidden[row], cells[row], coverage[row], alphas[row], normalizer);
        listener.accept(row, outcome, logits[row - first]);
      }
      first = end;
    }
  }

  private static void addContexts(
      List<State> states, float[][] alphas, float[][] gates, float[][] pairs) {
    for (int first = 0; first < states.size(); ) {
      Source source = states.get(first).source;
      int end = first + 1;
      while (end < states.size() && states.get(end).source == source) {
        end++;
      }
      float[][] weights = Arrays.copyOfRange(alphas, first, end);
      source.toGates.multiplyAdd(weights, Arrays.copyOfRange(gates, first, end));
      source.toReadout.multiplyAdd(weights, Arrays.copyOfRange(pairs, first, end));
      first = end;
    }
  }
}
