package org.taiyaku.smt;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.core.InputException;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;
import org.taiyaku.smt.model.Lazy;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.tune.Tuner;

/**
 * Aligns a corpus, estimates the models, tunes each search's weights, and scores the main engines.
 */
final class StatisticalTraining {
  // Nearly all of training's time on a small corpus goes to translating the development set, so
  // each search sees a bounded sample, and the word-based searches, which are the slowest, tune at
  // a lower effort.
  private static final int MOST_WORDS = 10_000;
  private static final int MOST_WORDS_FOR_WORD_WEIGHTS = 3_000;
  // The word-based searches share one set of weights, so two of them take turns.
  private static final List<Options> WORD_ROUNDS =
      List.of(Options.of(Engine.EXAMPLE).withClimbs(2), Options.of(Engine.BEAM).withBeam(10));
  private static final List<Options> PHRASE_ROUNDS =
      List.of(Options.of(Engine.PHRASE), Options.of(Engine.PHRASE));
  // The other engines are there to compare these with.
  private static final List<Engine> SCORED =
      List.of(Engine.EXAMPLE, Engine.RETRIEVAL, Engine.PHRASE);
  private static final double WORD_PENALTY = 150;
  // More features overfit sooner.
  private static final double PHRASE_PENALTY = 600;

  private StatisticalTraining() {}

  static StatisticalModel train(
      List<SentencePair> training,
      List<SentencePair> development,
      TrainingOptions options,
      Workers workers) {
    var memory = TranslationMemory.of(workers.watched(training));
    if (memory.size() == 0) {
      throw new InputException("there are no usable sentence pairs to learn from");
    }
    var aligned = Aligner.trainAndAlign(memory.pairs(), Aligner.Options.DEFAULT, workers);
    List<List<WordLink>> links = workers.map(aligned.alignments(), Alignment::wordLinks);
    var decoder =
        new SentenceDecoder(
            Models.train(memory.pairs(), links, options.order(), workers), memory.pairs());
    var tuner = new Tuner(development, MOST_WORDS, workers);
    TunedSearches searches =
        tune(decoder, new Tuner(development, MOST_WORDS_FOR_WORD_WEIGHTS, workers), tuner, workers);
    var unscored = new StatisticalModel(memory, aligned.aligner(), searches, Map.of());
    return new StatisticalModel(
        memory, aligned.aligner(), searches, score(unscored, tuner, workers));
  }

  private static TunedSearches tune(
      SentenceDecoder decoder, Tuner ofWords, Tuner ofPhrases, Workers workers) {
    var untuned = new TunedSearches(decoder, Feature.ALL.defaultWeights(), new Lazy<>());
    decoder
        .counterparts()
        .get(workers); // Here it can be cancelled; when a model is saved it cannot.
    Function<Options, Search> search = options -> untuned.search(options, workers);
    double[] words =
        ofWords.tune(
            decoder,
            WORD_ROUNDS.stream().map(search).toList(),
            search.apply(Options.of(Engine.EXAMPLE)),
            WORD_PENALTY);
    double[] phrases =
        ofPhrases.tune(
            decoder,
            PHRASE_ROUNDS.stream().map(search).toList(),
            search.apply(Options.of(Engine.PHRASE)),
            PHRASE_PENALTY);
    return untuned.with(words).with(new PhraseModel(untuned.phraseModel(workers).models, phrases));
  }

  private static Map<Engine, Double> score(StatisticalModel model, Tuner tuner, Workers workers) {
    var scores = new EnumMap<Engine, Double>(Engine.class);
    for (Engine engine : tuner.isEmpty() ? List.<Engine>of() : SCORED) {
      scores.put(
          engine,
          tuner.bleu(
              "Scoring the " + engine + " engine",
              source -> model.translate(source, Options.of(engine), workers).words()));
    }
    return scores;
  }
}
