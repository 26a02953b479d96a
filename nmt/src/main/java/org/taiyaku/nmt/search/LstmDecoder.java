package org.taiyaku.nmt.search;

import static org.taiyaku.core.tensor.Tensors.select;
import static org.taiyaku.nmt.network.Weight.DECODER_STATE;
import static org.taiyaku.nmt.network.Weight.ENERGY;
import static org.taiyaku.nmt.network.Weight.QUERY_STATE;
import static org.taiyaku.nmt.network.Weight.READOUT_STATE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.taiyaku.core.search.Markers;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.search.StepFunction;
import org.taiyaku.core.tensor.Attention;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Covered;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.subword.Subwords;

/**
 * One decoding step (equations 5, 4, 3 and 2) for many hypotheses at once. Its plain form, and its
 * test's oracle, is the forward pass of training. An instance holds scratch memory for one thread.
 */
public final class LstmDecoder implements StepFunction<LstmDecoder.State> {
  /** The end marker also stands before the first piece. */
  public static final Markers MARKERS = new Markers(Subwords.END, Subwords.END, Set.of());

  private static final int LOGIT_ROWS = 64;

  private final Network network;
  private final Attention attention;
  private final WordProjections words;
  private final OutputLayer whole;
  private float[][] logits = new float[0][];

  /** Before step i: s_(i−1), its cell, and the coverage that the step before read. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  public record State(
      Source source, OutputLayer output, float[] hidden, float[] cell, Covered coverage) {
    /** The same sentence, translated with only some of the target pieces. */
    public State withOutput(OutputLayer shortlist) {
      return new State(source, shortlist, hidden, cell, coverage);
    }
  }

  /** Decodes with this network. */
  public LstmDecoder(Network network) {
    this.network = network;
    attention = new Attention(network.kernels(), network.weights().vector(ENERGY));
    words = new WordProjections(network);
    whole = OutputLayer.whole(network);
  }

  @Override
  public List<State> start(List<int[]> sources) {
    return Source.encode(network, sources).stream()
        .map(s -> new State(s, whole, s.start, new float[s.start.length], s.coverage))
        .toList();
  }

  @Override
  public List<Outcome<State>> step(List<Row<State>> rows) {
    int count = rows.size();
    List<State> states = rows.stream().map(Row::state).toList();
    int[] pieces = rows.stream().mapToInt(row -> row.prefix().piece()).toArray();
    float[][] previous = states.stream().map(State::hidden).toArray(float[][]::new);
    words.prepare(pieces);

    float[][] queries = network.layer(QUERY_STATE).times(previous, select(words.queries, pieces));
    var alphas = new float[count][];
    var coverage = new Covered[count];
    for (int row = 0; row < count; row++) {
      State state = states.get(row);
      Prefix prefix = rows.get(row).prefix();
      coverage[row] =
          prefix.before() == null
              ? state.coverage
              : state.coverage.after(prefix.attention(), words.coverageGates[pieces[row]]);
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
    predict(rows, Network.maxout(pairs));

    var outcomes = new ArrayList<Outcome<State>>(count);
    for (int row = 0; row < count; row++) {
      State from = states.get(row);
      var next = new State(from.source, from.output, hidden[row], cells[row], coverage[row]);
      outcomes.add(new Outcome<>(next, alphas[row]));
    }
    return outcomes;
  }

  /** A block of rows at a time, so that the logits are still in the cache when they are read. */
  private void predict(List<Row<State>> rows, float[][] readout) {
    for (int first = 0; first < rows.size(); ) {
      OutputLayer output = rows.get(first).state().output;
      int limit = Math.min(rows.size(), first + LOGIT_ROWS);
      int end = first + 1;
      while (end < limit && rows.get(end).state().output == output) {
        end++;
      }
      if (logits.length < end - first || logits[0].length != output.size()) {
        logits = Tensors.zeros(end - first, output.size());
      }
      output.computeLogits(
          Arrays.copyOfRange(readout, first, end), Arrays.copyOf(logits, end - first));
      for (int row = first; row < end; row++) {
        rows.get(row).next().read(network.kernels(), logits[row - first], output.pieces());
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
