package org.taiyaku.nmt;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Guide;
import org.taiyaku.core.search.Hints;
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
public final class NeuralModel implements Translator.OfText {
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
  private final @Nullable Function<String, List<String>> lexicon;

  NeuralModel(Subwords source, Subwords target, double lengthRatio, Weights weights) {
    sourceSubwords = source;
    targetSubwords = target;
    this.lengthRatio = Math.min(lengthRatio, MAX_LENGTH_RATIO);
    network = new Network(Kernels.best(), weights);
    batching = new Batching<>(() -> new LstmDecoder(network), BATCH_ROWS, BATCH_PIECES);
    lexicon = null;
  }

  private NeuralModel(NeuralModel whole, Function<String, List<String>> lexicon) {
    sourceSubwords = whole.sourceSubwords;
    targetSubwords = whole.targetSubwords;
    lengthRatio = whole.lengthRatio;
    network = whole.network;
    batching = whole.batching;
    this.lexicon = lexicon;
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

  /**
   * The same model, searching a shortlist for each sentence: the commonest target words, and those
   * that {@code lexicon} gives for its source words. It is faster, and its probabilities are a
   * little higher than the exact ones of {@link #score}.
   */
  public NeuralModel withShortlist(Function<String, List<String>> lexicon) {
    return new NeuralModel(this, lexicon);
  }

  /**
   * Beam search under each request's constraints. Only an empty source gets an empty translation.
   */
  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    int width = Math.max(options.beam(), options.count());
    List<Encoded> encoded =
        requests.stream().map(request -> sourceSubwords.encode(request.source().words())).toList();
    return batching.decode(
        encoded.stream().map(Encoded::pieces).toList(),
        width,
        (s, state) ->
            new Beam<>(
                shortlisted(state, requests.get(s)),
                LstmDecoder.MARKERS,
                width,
                cap(encoded.get(s)),
                Guide.of(requests.get(s), targetSubwords),
                Hints.of(requests.get(s).constraints().hints(), targetSubwords)),
        (s, paths) -> nBest(requests.get(s), encoded.get(s), paths, options.count()),
        workers);
  }

  private State shortlisted(State state, Request request) {
    if (lexicon == null) {
      return state;
    }
    Stream<String> likely = request.source().words().stream().map(lexicon).flatMap(List::stream);
    List<String> words = Stream.concat(likely, required(request)).toList();
    // The markers and then the commonest words have the lowest numbers.
    IntStream common = IntStream.range(0, Math.min(COMMON_PIECES, targetSubwords.size()));
    IntStream pieces =
        IntStream.concat(common, Arrays.stream(targetSubwords.encode(words).pieces()));
    return state.withOutput(OutputLayer.of(network, pieces.sorted().distinct().toArray()));
  }

  /** The variables, and the words of each term's preferred translation. */
  private static Stream<String> required(Request request) {
    Constraints constraints = request.constraints();
    return Stream.concat(
        constraints.copied().stream().map(request.source()::word),
        constraints.required().stream()
            .flatMap(term -> term.translations().get(0).words().stream()));
  }

  /** Two spellings of the same words count once. */
  private List<Hypothesis> nBest(Request request, Encoded source, List<Prefix> paths, int count) {
    var seen = new HashSet<List<String>>();
    List<String> copies = required(request).filter(targetSubwords::isCopied).toList();
    return paths.stream()
        .map(path -> Hypotheses.found(source, path, targetSubwords, copies))
        .filter(hypothesis -> seen.add(hypothesis.words()))
        .limit(count)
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
  public List<Hypothesis> scorePairs(List<SentencePair> pairs, Workers workers) {
    List<Encoded> from =
        pairs.stream().map(p -> sourceSubwords.encode(p.source().words())).toList();
    List<Encoded> to = pairs.stream().map(p -> targetSubwords.encode(p.target().words())).toList();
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
