package org.taiyaku.smt;

import java.util.List;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.smt.model.Lazy;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.Decoded;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.beam.WordBeamSearch;
import org.taiyaku.smt.search.climb.ClimbingSearch;
import org.taiyaku.smt.search.climb.ExampleSearch;
import org.taiyaku.smt.search.hiero.HieroFeature;
import org.taiyaku.smt.search.hiero.HieroSearch;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseSearch;

/**
 * Which {@link Search} each engine runs, and under which weights.
 *
 * @param wordWeights the tuned weights that the word-based searches share
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TunedSearches(SentenceDecoder decoder, double[] wordWeights, Lazy<PhraseModel> phrases) {
  /** Searches, even where the memory has an exact match. */
  List<Decoded> decode(
      Sentence source, Constraints constraints, int count, Options options, Workers workers) {
    Search search = search(options, workers);
    double[] weights =
        options.weights() == Weights.NOISY_CHANNEL
            ? search.features().noisyChannel()
            : tunedWeights(options.engine(), workers);
    return decoder.decode(source, constraints, search, weights, count, workers);
  }

  private double[] tunedWeights(Engine engine, Workers workers) {
    return switch (engine) {
      case PHRASE -> phraseModel(workers).weights;
      case HIERO -> HieroFeature.weightsFrom(phraseModel(workers).weights);
      default -> wordWeights;
    };
  }

  Search search(Options options, Workers workers) {
    return switch (options.engine()) {
      case EXAMPLE -> new ExampleSearch(options.climbs());
      case GREEDY -> ClimbingSearch.GREEDY;
      case SEEDED -> ClimbingSearch.SEEDED;
      case BEAM -> new WordBeamSearch(options.beam());
      case PHRASE -> new PhraseSearch(phraseModel(workers).models, options.beam());
      case HIERO -> new HieroSearch(phraseModel(workers).models, options.beam());
      case RETRIEVAL -> throw new IllegalArgumentException("retrieval does not search");
    };
  }

  double[] wordWeights(Weights weights) {
    return weights == Weights.TUNED ? wordWeights : Feature.ALL.noisyChannel();
  }

  /** The stored phrase model, or else one that is learned now and has the default weights. */
  PhraseModel phraseModel(Workers workers) {
    return phrases.get(
        () ->
            new PhraseModel(
                Predictors.train(decoder.models(), workers), PhraseFeature.ALL.defaultWeights()),
        workers);
  }

  TunedSearches with(SentenceDecoder other) {
    return new TunedSearches(other, wordWeights, phrases);
  }

  TunedSearches with(double[] otherWordWeights) {
    return new TunedSearches(decoder, otherWordWeights, phrases);
  }

  TunedSearches with(PhraseModel other) {
    return new TunedSearches(decoder, wordWeights, new Lazy<>(other));
  }
}
