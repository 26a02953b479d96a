package org.taiyaku.nmt;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.Hypotheses;
import org.taiyaku.nmt.search.LstmDecoder;
import org.taiyaku.nmt.search.LstmDecoder.State;
import org.taiyaku.nmt.search.OutputLayer;
import org.taiyaku.nmt.subword.Subwords;
import org.taiyaku.nmt.subword.Subwords.Encoded;

/**
 * A trained attentional LSTM for one direction. It is immutable and safe to share between threads,
 * and a sentence's result does not depend on the sentences beside it.
 */
public final class NeuralModel implements Translator {
  /** The widest beam. */
  public static final int MAX_BEAM = Beam.MAX_WIDTH;

  private static final int BATCH_ROWS = 160;
  private static final int BATCH_PIECES = 768;
  private static final int MIN_CAP = 10;
  private static final int COMMON_PIECES = 500;
  private static final double MAX_LENGTH_RATIO = 50;

  private final Subwords sourceSubwords;
  private final Subwords targetSubwords;
  private final double lengthRatio;
  private final Network network;
  private final Batching<State> batching;

  NeuralModel(Subwords source, Subwords target, double lengthRatio, Weights weights) {
    sourceSubwords = source;
    targetSubwords = target;
    this.lengthRatio = Math.min(lengthRatio, MAX_LENGTH_RATIO);
    network = new Network(Kernels.best(), weights);
    batching = new Batching<>(() -> new LstmDecoder(network), BATCH_ROWS, BATCH_PIECES);
  }

  /** Reads what {@link #write} wrote. */
  public static NeuralModel read(ModelFile.Input in) {
    Subwords source = Subwords.read(in);
    Subwords target = Subwords.read(in);
    double lengthRatio = in.readDouble();
    Weights weights = Weights.read(in);
    in.require(lengthRatio > 0, "an impossible length ratio");
    in.require(
        weights.shape().sourcePieces() == source.size()
            && weights.shape().targetPieces() == target.size(),
        "the weights do not fit the vocabulary");
    return new NeuralModel(source, target, lengthRatio, weights);
  }

  /** Writes the vocabularies and the weights. */
  public void write(ModelFile.Output out) {
    sourceSubwords.write(out);
    targetSubwords.write(out);
    out.writeDouble(lengthRatio);
    network.weights().write(out);
  }

  /** Beam search. Only an empty source gets an empty translation. */
  @Override
  public List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers) {
    return translate(sources, beam, (state, words) -> state, workers);
  }

  /**
   * Beam search over a shortlist for each sentence: the commonest target words, and those that
   * {@code lexicon} gives for its source words. It is faster, and its probabilities are a little
   * higher than the exact ones of {@link #score}.
   */
  public List<List<Hypothesis>> translate(
      List<List<String>> sources,
      int beam,
      Function<String, List<String>> lexicon,
      Workers workers) {
    return translate(
        sources, beam, (state, words) -> state.withOutput(shortlist(words, lexicon)), workers);
  }

  private OutputLayer shortlist(List<String> words, Function<String, List<String>> lexicon) {
    List<String> likely = words.stream().flatMap(word -> lexicon.apply(word).stream()).toList();
    // The markers and then the commonest words have the lowest numbers.
    IntStream common = IntStream.range(0, Math.min(COMMON_PIECES, targetSubwords.size()));
    return OutputLayer.of(
        network,
        IntStream.concat(common, Arrays.stream(targetSubwords.encode(likely).pieces()))
            .sorted()
            .distinct()
            .toArray());
  }

  private List<List<Hypothesis>> translate(
      List<List<String>> sources,
      int beam,
      BiFunction<State, List<String>, State> restrict,
      Workers workers) {
    if (beam < 1 || beam > MAX_BEAM) {
      throw new IllegalArgumentException("the beam must be from 1 to " + MAX_BEAM);
    }
    List<Encoded> encoded = sources.stream().map(sourceSubwords::encode).toList();
    return batching.decode(
        encoded.stream().map(Encoded::pieces).toList(),
        beam,
        (s, state) ->
            new Beam<>(
                restrict.apply(state, sources.get(s)),
                LstmDecoder.MARKERS,
                beam,
                cap(encoded.get(s))),
        (s, paths) -> nBest(encoded.get(s), paths),
        workers);
  }

  /** Two spellings of the same words count once. */
  private List<Hypothesis> nBest(Encoded source, List<Prefix> paths) {
    var seen = new HashSet<List<String>>();
    int cap = source.words().isEmpty() ? 1 : cap(source);
    return paths.stream()
        .map(path -> Hypotheses.found(source, path, targetSubwords, cap))
        .filter(hypothesis -> seen.add(hypothesis.words()))
        .toList();
  }

  /** Twice the source's length, or more where the corpus's translations run longer. */
  private int cap(Encoded source) {
    int length = source.pieces().length - 1;
    return length == 0
        ? 0
        : Math.max(MIN_CAP, (int) Math.ceil(2 * Math.max(1, lengthRatio) * length));
  }

  @Override
  public List<Hypothesis> score(
      List<List<String>> sources, List<List<String>> targets, Workers workers) {
    if (sources.size() != targets.size()) {
      throw new IllegalArgumentException("each source needs one target");
    }
    List<Encoded> from = sources.stream().map(sourceSubwords::encode).toList();
    List<Encoded> to = targets.stream().map(targetSubwords::encode).toList();
    return batching.decode(
        from.stream().map(Encoded::pieces).toList(),
        1,
        (s, state) -> new ForcedDecoding<>(state, LstmDecoder.MARKERS, to.get(s).pieces()),
        (s, paths) -> Hypotheses.forced(from.get(s), paths.get(0), to.get(s)),
        workers);
  }

  /** The network's sizes, for people to read. */
  @Override
  public String toString() {
    Shape shape = network.shape();
    return String.format(
        Locale.ROOT,
        "embedding %d, LSTM %d, readout %d, %d source and %d target pieces%s",
        shape.embedding(),
        shape.hidden(),
        shape.readout(),
        shape.sourcePieces(),
        shape.targetPieces(),
        shape.coverage() == Coverage.NONE ? "" : ", " + shape.coverage() + " coverage");
  }
}
