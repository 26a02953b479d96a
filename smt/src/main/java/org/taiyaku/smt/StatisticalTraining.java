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
  // The word-based searches take far longer on a long sentence, and learn little more from it.
  private static final int LONGEST_FOR_WORD_WEIGHTS = 24;
  // The word-based searches share one set of weights, so two of them take turns.
  private static final List<Engine> WORD_ROUNDS = List.of(Engine.EXAMPLE, Engine.BEAM);
  private static final List<Engine> PHRASE_ROUNDS = List.of(Engine.PHRASE, Engine.PHRASE);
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
    var tuner = new Tuner(development, workers);
    TunedSearches searches = tune(decoder, tuner, workers);
    var unscored = new StatisticalModel(memory, aligned.aligner(), searches, Map.of());
    return new StatisticalModel(
        memory, aligned.aligner(), searches, score(unscored, tuner, workers));
  }

  private static TunedSearches tune(SentenceDecoder decoder, Tuner tuner, Workers workers) {
    var untuned = new TunedSearches(decoder, Feature.ALL.defaultWeights(), new Lazy<>());
    decoder
        .counterparts()
        .get(workers); // Here it can be cancelled; when a model is saved it cannot.
    Function<List<Engine>, List<Search>> rounds =
        engines ->
            engines.stream().map(engine -> untuned.search(Options.of(engine), workers)).toList();
    double[] words =
        tuner
            .withoutLongerThan(LONGEST_FOR_WORD_WEIGHTS)
            .tune(decoder, rounds.apply(WORD_ROUNDS), WORD_PENALTY);
    double[] phrases = tuner.tune(decoder, rounds.apply(PHRASE_ROUNDS), PHRASE_PENALTY);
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
