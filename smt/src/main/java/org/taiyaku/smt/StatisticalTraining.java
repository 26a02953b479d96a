package org.taiyaku.smt;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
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
import org.taiyaku.smt.search.beam.WordBeamSearch;
import org.taiyaku.smt.search.climb.ExampleSearch;
import org.taiyaku.smt.tune.Tuner;
import org.taiyaku.smt.tune.Tuner.Task;
import org.taiyaku.smt.tune.Tuner.Tuned;

/** Aligns a corpus, estimates the models, and tunes and scores the main engines. */
final class StatisticalTraining {
  // Further climbs seldom change a list's best, and take most of the time on long sentences.
  private static final int TUNING_CLIMBS = 3;
  // In tuning, the word-based beam has only to show what else the weights would let through.
  private static final int TUNING_BEAM = 8;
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
    // Here it can be cancelled; when a model is saved it cannot.
    decoder.counterparts().get(workers);
    var untuned = new TunedSearches(decoder, Feature.ALL.defaultWeights(), new Lazy<>());
    var tuner = new Tuner(development, workers);
    Map<Engine, Tuned> tuned = tune(untuned, tuner, workers);
    Function<Engine, double[]> weights = engine -> requireNonNull(tuned.get(engine)).weights();
    TunedSearches searches =
        untuned
            .with(weights.apply(Engine.EXAMPLE))
            .with(
                new PhraseModel(untuned.phraseModel(workers).models, weights.apply(Engine.PHRASE)));

    var scores = new EnumMap<Engine, Double>(Engine.class);
    if (!tuner.isEmpty()) {
      tuned.forEach((engine, result) -> scores.put(engine, result.bleu()));
      scores.put(Engine.RETRIEVAL, tuner.bleu(source -> closest(memory, source).target().words()));
    }
    return new StatisticalModel(memory, aligned.aligner(), searches, scores);
  }

  /** Tunes the main engines. The other word-based ones share the example engine's weights. */
  private static Map<Engine, Tuned> tune(TunedSearches untuned, Tuner tuner, Workers workers) {
    Function<Engine, Search> search = engine -> untuned.search(Options.of(engine), workers);
    var tasks = new EnumMap<Engine, Task>(Engine.class);
    tasks.put(
        Engine.EXAMPLE,
        new Task(
            new ExampleSearch(TUNING_CLIMBS),
            List.of(new WordBeamSearch(TUNING_BEAM)),
            WORD_PENALTY));
    tasks.put(Engine.PHRASE, new Task(search.apply(Engine.PHRASE), List.of(), PHRASE_PENALTY));

    Iterator<Tuned> results = tuner.tune(untuned.decoder(), List.copyOf(tasks.values())).iterator();
    var tuned = new EnumMap<Engine, Tuned>(Engine.class);
    tasks.keySet().forEach(engine -> tuned.put(engine, results.next()));
    return tuned;
  }

  private static SentencePair closest(TranslationMemory memory, Sentence source) {
    return memory.exactMatch(source).orElseGet(() -> memory.search(source, 1).get(0)).pair();
  }
}
