package org.taiyaku.pretrained.transformer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.taiyaku.core.search.StepFunction;
import org.taiyaku.core.tensor.LayerNorm;
import org.taiyaku.core.tensor.MultiHeadAttention.Observer;
import org.taiyaku.core.tensor.MultiHeadAttention.PackedKeys;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.layers.Linear;
import org.taiyaku.pretrained.transformer.Scratch.Use;
import org.taiyaku.pretrained.transformer.Transformer.FeedForward;
import org.taiyaku.pretrained.transformer.Transformer.Layer;
import org.taiyaku.pretrained.transformer.Transformer.Projections;
import org.taiyaku.pretrained.transformer.Transformer.Side;

/**
 * Encodes sentences and decodes them step by step. A matrix holds one row for each piece or each
 * hypothesis, whatever its sentence, so nothing is padded; only attention works sentence by
 * sentence. An instance holds scratch memory for one thread.
 */
public final class TransformerDecoder implements StepFunction<TransformerDecoder.State> {
  private final Transformer network;
  private final int promptLength;
  private final Scratch scratch = new Scratch();

  /** One layer's keys and values of a translation so far, a row for each position. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Memory(float[][] keys, float[][] values) {
    static final Memory EMPTY = new Memory(new float[0][], new float[0][]);

    /** Shares the earlier rows, so that reordering a beam copies no numbers. */
    Memory with(float[] key, float[] value) {
      var longer =
          new Memory(Arrays.copyOf(keys, keys.length + 1), Arrays.copyOf(values, keys.length + 1));
      longer.keys[keys.length] = key;
      longer.values[keys.length] = value;
      return longer;
    }
  }

  /** What each layer of the decoder attends to: the source, and the translation so far. */
  public static final class State {
    private final PackedKeys[] source;
    private final Memory[] past;
    private final SourceAttention attention;

    private State(PackedKeys[] source, Memory[] past, SourceAttention attention) {
      this.attention = attention;
      this.source = source;
      this.past = past;
    }

    private int position() {
      return past[0].keys.length;
    }
  }

  /** Decodes sources whose first {@code promptLength} pieces are no part of their sentence. */
  public TransformerDecoder(Transformer network, int promptLength) {
    this.promptLength = promptLength;
    this.network = network;
  }

  @Override
  public List<State> start(List<int[]> sources) {
    // The members of an n-best list come together, and their source is encoded once.
    var distinct = new ArrayList<int[]>();
    var places = new ArrayList<Integer>();
    for (int[] source : sources) {
      if (distinct.isEmpty() || !Arrays.equals(source, distinct.get(distinct.size() - 1))) {
        distinct.add(source);
      }
      places.add(distinct.size() - 1);
    }
    var starts = new int[distinct.size() + 1];
    Arrays.setAll(starts, s -> s == 0 ? 0 : starts[s - 1] + distinct.get(s - 1).length);
    float[][] encoded = encode(distinct, starts);

    List<Layer> layers = network.decoder.layers();
    var memories = new PackedKeys[distinct.size()][layers.size()];
    for (int n = 0; n < layers.size(); n++) {
      Projections cross = requireNonNull(layers.get(n).cross());
      float[][] keys = project(cross.key(), encoded, Use.KEYS);
      float[][] values = project(cross.value(), encoded, Use.VALUES);
      for (int s = 0; s < distinct.size(); s++) {
        memories[s][n] =
            network
                .decoder
                .attention()
                .pack(sentence(keys, starts, s), sentence(values, starts, s));
      }
    }
    var nothing = new Memory[layers.size()];
    Arrays.fill(nothing, Memory.EMPTY);
    int heads = layers.size() * network.decoder.heads();
    return places.stream()
        .map(
            s ->
                new State(memories[s], nothing, new SourceAttention(heads, distinct.get(s).length)))
        .toList();
  }

  private static float[][] sentence(float[][] rows, int[] starts, int s) {
    return Arrays.copyOfRange(rows, starts[s], starts[s + 1]);
  }

  private float[][] encode(List<int[]> sources, int[] starts) {
    Side side = network.encoder;
    float[][] x = scratch.rows(Use.STATES, starts[sources.size()], side.embeddings().width());
    for (int s = 0; s < sources.size(); s++) {
      for (int j = 0; j < sources.get(s).length; j++) {
        embed(side, sources.get(s)[j], j, x[starts[s] + j]);
      }
    }
    for (Layer layer : side.layers()) {
      Projections self = layer.self();
      sublayer(
          side,
          self.norm(),
          self.output(),
          x,
          input -> {
            float[][] queries = project(self.query(), input, Use.QUERIES);
            float[][] keys = project(self.key(), input, Use.KEYS);
            float[][] values = project(self.value(), input, Use.VALUES);
            var contexts = new ArrayList<float[][]>();
            for (int s = 0; s < sources.size(); s++) {
              var packed =
                  side.attention().pack(sentence(keys, starts, s), sentence(values, starts, s));
              contexts.add(
                  side.attention()
                      .attend(sentence(queries, starts, s), packed, side.positions().bias(0)));
            }
            return Tensors.stack(contexts);
          });
      feedForward(side, layer.feedForward(), x);
    }
    return closed(side, x);
  }

  @Override
  public List<Outcome<State>> step(List<Row<State>> rows) {
    Side side = network.decoder;
    float[][] x = scratch.rows(Use.STATES, rows.size(), side.embeddings().width());
    var next = new State[x.length];
    for (int row = 0; row < x.length; row++) {
      State state = rows.get(row).state();
      embed(side, rows.get(row).prefix().piece(), state.position(), x[row]);
      next[row] = new State(state.source, state.past.clone(), state.attention.next());
    }
    for (int n = 0; n < side.layers().size(); n++) {
      attendToPast(n, next, x);
      attendToSource(n, next, x);
      feedForward(side, side.layers().get(n).feedForward(), x);
    }
    for (float[] state : closed(side, x)) {
      Tensors.scale(network.outputScale, state);
    }
    side.embeddings().predict(x, rows.stream().map(Row::next).toList(), scratch);
    var outcomes = new ArrayList<Outcome<State>>();
    for (int row = 0; row < x.length; row++) {
      float[] attention =
          next[row].attention.summary(rows.get(row).state().attention, promptLength);
      outcomes.add(new Outcome<>(next[row], attention));
    }
    return outcomes;
  }

  /** Adds this step's key and value to each state's past in layer n, and attends to all of it. */
  private void attendToPast(int n, State[] next, float[][] x) {
    Side side = network.decoder;
    Projections self = side.layers().get(n).self();
    sublayer(
        side,
        self.norm(),
        self.output(),
        x,
        input -> {
          float[][] queries = project(self.query(), input, Use.QUERIES);
          float[][] keys = self.key().apply(input);
          float[][] values = self.value().apply(input);
          var contexts = new float[x.length][];
          for (int row = 0; row < x.length; row++) {
            Memory[] past = next[row].past;
            Observer bias = side.positions().bias(past[n].keys.length);
            past[n] = past[n].with(keys[row], values[row]);
            contexts[row] =
                side.attention().attend(queries[row], past[n].keys, past[n].values, bias);
          }
          return contexts;
        });
  }

  private void attendToSource(int n, State[] next, float[][] x) {
    Side side = network.decoder;
    Projections cross = requireNonNull(side.layers().get(n).cross());
    sublayer(
        side,
        cross.norm(),
        cross.output(),
        x,
        input -> {
          float[][] queries = project(cross.query(), input, Use.QUERIES);
          var contexts = new ArrayList<float[][]>();
          // The hypotheses of a sentence go together, so that its keys are read once.
          for (int first = 0, end = 0; first < x.length; first = end) {
            while (end < x.length && next[end].source == next[first].source) {
              end++;
            }
            Observer reader = sourceReader(Arrays.copyOfRange(next, first, end), n * side.heads());
            contexts.add(
                side.attention()
                    .attend(
                        Arrays.copyOfRange(queries, first, end), next[first].source[n], reader));
          }
          return Tensors.stack(contexts);
        });
  }

  /** Gives each query's weights to its state, with the layer's heads numbered from the first. */
  private static Observer sourceReader(State[] states, int firstHead) {
    return new Observer() {
      @Override
      public void weights(int head, int query, float[] alpha) {
        states[query].attention.add(firstHead + head, alpha);
      }
    };
  }

  private static void embed(Side side, int piece, int position, float[] out) {
    side.embeddings().lookUp(piece, out);
    side.positions().mark(position, out);
  }

  private void feedForward(Side side, FeedForward layer, float[][] x) {
    sublayer(
        side,
        layer.norm(),
        layer.contract(),
        x,
        input -> {
          float[][] expanded = project(layer.expand(), input, Use.EXPANDED);
          layer.activation().apply(network.kernels, expanded);
          return expanded;
        });
  }

  /** {@code x += output(f(x))}, with the norm after the sum or before f, as the side has it. */
  private void sublayer(
      Side side, LayerNorm norm, Linear output, float[][] x, UnaryOperator<float[][]> f) {
    if (side.closingNorm() == null) {
      output.addTo(f.apply(x), x);
      norm.apply(network.kernels, x);
      return;
    }
    float[][] normed = scratch.rows(Use.NORMED, x.length, x[0].length);
    for (int row = 0; row < x.length; row++) {
      System.arraycopy(x[row], 0, normed[row], 0, x[row].length);
    }
    norm.apply(network.kernels, normed);
    output.addTo(f.apply(normed), x);
  }

  private float[][] closed(Side side, float[][] x) {
    if (side.closingNorm() != null) {
      side.closingNorm().apply(network.kernels, x);
    }
    return x;
  }

  private float[][] project(Linear layer, float[][] input, Use use) {
    float[][] out = scratch.rows(use, input.length, layer.matrix().columns());
    layer.apply(input, out);
    return out;
  }
}
