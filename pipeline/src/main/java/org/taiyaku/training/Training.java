package org.taiyaku.training;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.taiyaku.adapting.AdaptedTranslator;
import org.taiyaku.confidence.Calibration;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.confidence.Estimator;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.TranslationMemory.Entry;
import org.taiyaku.storage.Base;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.Entries;
import org.taiyaku.storage.FallbackRule;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.PretrainedParts;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Rerankers;
import org.taiyaku.storage.Shortlist;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.Fallback;
import org.taiyaku.translating.NeuralEngine;
import org.taiyaku.translating.StatisticalEngine;

/** Trains and tunes every component of a model, in order. */
public final class Training {
  // Tuning takes time in proportion, and gains little beyond this.
  private static final int MAX_TUNING_PAIRS = 1000;
  private static final int TUNING_BATCH = 50;
  // Enough to fit one number.
  private static final int CALIBRATION_PAIRS = 200;
  // With its fallback the neural engine runs two engines and is tuned once more, so it must lead by
  // this much BLEU to be the default.
  private static final double FALLBACK_MARGIN = 0.5;

  // Each costs a search by the base, and one number is fitted.
  private static final int BASE_TUNING_PAIRS = 100;

  private final TrainingPlan options;
  private final Workers workers;
  private Map<Engine, Double> statisticalBleu = Map.of();
  private double neuralBleu;
  private Model model = Model.EMPTY;
  private Provenance provenance = Provenance.EMPTY;
  private List<Entry> entries = List.of();
  // The best decoder's translations of the first tuning pairs, from a memory that lacks those.
  private List<Hypothesis> statisticalOutput = List.of();

  private Training(TrainingPlan options, Workers workers) {
    this.options = options;
    this.workers = workers;
  }

  /** Takes the model that has all but its networks. */
  @FunctionalInterface
  public interface Listener {
    void accept(Model interim) throws IOException;
  }

  public static Model train(
      Corpus corpus, TrainingPlan options, Optional<Listener> listener, Workers workers)
      throws IOException {
    return new Training(options, workers).train(corpus, listener);
  }

  private Model train(Corpus corpus, Optional<Listener> listener) throws IOException {
    Split split = read(corpus);
    List<SentencePair> tuning = split.development().stream().limit(MAX_TUNING_PAIRS).toList();
    options.base().ifPresent(this::loadBase);
    if (options.trainsNeural()) {
      addNetworks(trainUpToNetworks(split, tuning, listener), split, tuning);
    } else {
      trainStatistical(split, tuning);
    }
    return finished(split, tuning);
  }

  /** The networks take by far the longest, so all that needs none comes before them. */
  private NeuralTrainer.Models trainUpToNetworks(
      Split split, List<SentencePair> tuning, Optional<Listener> listener) throws IOException {
    var trainer =
        NeuralTrainer.prepare(
            split.training(),
            split.development(),
            options.neural().withSeed(options.seed()),
            workers);
    if (options.trainsStatistical()) {
      trainStatistical(split, tuning);
      if (listener.isPresent()) {
        listener.get().accept(Interim.marked(finished(split, tuning)));
      }
    } else {
      model =
          model.with(
              Part.ALIGNER, Aligner.train(split.training(), Aligner.Options.DEFAULT, workers));
    }
    return trainer.run(workers);
  }

  /** The model so far, with its detector and its default engine. */
  private Model finished(Split split, List<SentencePair> tuning) {
    return DetectorModels.fit(model, split.training(), tuning, options.seed(), workers)
        .with(Part.BEST_ENGINE, bestEngine())
        .with(Part.PROVENANCE, provenance);
  }

  private Split read(Corpus corpus) throws IOException {
    List<Segment> segments = corpus.readAll(workers);
    List<Segment> held =
        options.development().isEmpty()
            ? List.of()
            : options.development().orElseThrow().readAll(workers);
    Tokenizers learned = Tokenizers.learn(segments, workers);
    Tokenizers used = options.tokenized() ? Tokenizers.SPACES : learned;
    LanguagePair.of(segments).requireOf(held);
    entries = UsablePairs.select(segments, used, workers);
    List<SentencePair> pairs = Entries.pairs(entries);
    Split split =
        options.development().isEmpty()
            ? Split.of(workers.watched(pairs), options.seed())
            : new Split(pairs, Entries.pairs(UsablePairs.select(held, used, workers)), false);
    model = learned.addTo(model);
    provenance =
        describe(segments, entries.size(), options.tokenized())
            .with(
                "development pairs",
                split.development().size()
                    + (split.setAside() && !split.development().isEmpty() ? ", set aside" : ""))
            .with("seed", options.seed());
    provenance = Interim.withChecksum(provenance, workers.watched(segments));
    // What is tuned along the way needs the languages.
    model = model.with(Part.PROVENANCE, provenance);
    return split;
  }

  /** The provenance that every model starts with. It names the file but not its directory. */
  public static Provenance describe(List<Segment> segments, int usable, boolean tokenized) {
    String file = segments.get(0).file();
    Provenance provenance =
        Provenance.EMPTY
            .with("trained by", "Taiyaku " + Provenance.VERSION)
            .with(
                "corpus",
                file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1))
            .with("pairs", usable + " of " + segments.size())
            .with("text", tokenized ? "tokenized" : "raw");
    return LanguagePair.of(segments).addTo(provenance);
  }

  private void addNetworks(NeuralTrainer.Models both, Split split, List<SentencePair> tuning) {
    model = model.with(Part.FORWARD, both.forward()).with(Part.BACKWARD, both.backward());
    provenance =
        provenance
            .with("network", both.forward())
            .with("trained on kernels", Kernels.best().description());
    List<Hypothesis> output = tuneReranking(tuning);
    if (!statisticalOutput.isEmpty()) {
      tuneFallback(tuning, output);
    }
    var links =
        model.get(Part.ALIGNER).alignAll(split.training(), Aligner.Symmetrization.UNION, workers);
    model = model.with(Part.SHORTLIST, Shortlist.learn(workers.watched(split.training()), links));
  }

  /** Returns the translations that the tuned reranker picks. */
  private List<Hypothesis> tuneReranking(List<SentencePair> tuning) {
    List<Sentence> sources = tuning.stream().map(SentencePair::source).toList();
    List<List<String>> references = tuning.stream().map(pair -> pair.target().words()).toList();
    var lists = new ArrayList<List<Candidate>>();
    for (int first = 0; first < sources.size(); first += TUNING_BATCH) {
      List<Sentence> batch = sources.subList(first, Math.min(sources.size(), first + TUNING_BATCH));
      Translator forward = model.get(Part.FORWARD);
      var found = Candidate.ofLists(batch, search(forward, batch, forward.defaultBeam()));
      lists.addAll(Candidate.backTranslate(found, model.get(Part.BACKWARD), workers));
      workers.progress().update("Tuning the reranker", lists.size(), sources.size());
    }
    tune(Reranker.Mode.NONE, lists, references);
    Reranker atn = tune(Reranker.Mode.ATN, lists, references).reranker();
    Reranker bt = tune(Reranker.Mode.BT, lists, references).reranker();
    Reranker.Tuned both = tune(Reranker.Mode.BOTH, lists, references);
    model = model.with(Part.RERANKERS, new Rerankers(atn, bt, both.reranker()));
    neuralBleu = both.bleu();
    return lists.stream().map(list -> both.reranker().rerank(list).get(0).hypothesis()).toList();
  }

  private List<List<Hypothesis>> search(Translator engine, List<Sentence> sources, int count) {
    return engine.search(
        sources.stream().map(Translator.Request::of).toList(),
        new Translator.SearchOptions(engine.defaultBeam(), count, Tokenizer.SPACES),
        workers);
  }

  private Reranker.Tuned tune(
      Reranker.Mode mode, List<List<Candidate>> lists, List<List<String>> references) {
    Reranker.Tuned tuned = Reranker.tune(mode, lists, references);
    if (!lists.isEmpty()) {
      record(
          "neural, rerank " + mode.name().toLowerCase(Locale.ROOT),
          tuned.bleu(),
          " (attention weight "
              + tuned.reranker().gamma()
              + ", back-translation weight "
              + tuned.reranker().lambda()
              + ")");
    }
    return tuned;
  }

  private void trainStatistical(Split split, List<SentencePair> tuning) {
    var trained =
        StatisticalModel.train(
            split.training(), tuning, StatisticalModel.TrainingOptions.DEFAULT, workers);
    statisticalBleu = trained.developmentBleu();
    statisticalBleu.forEach((engine, score) -> record(engine.toString(), score, ""));
    add(trained);
    // The fallback will be tuned on them all.
    int needed = options.trainsNeural() ? tuning.size() : CALIBRATION_PAIRS;
    statisticalOutput =
        search(
                new StatisticalEngine(bestStatistical())
                    .open(model, StatisticalModel.Weights.TUNED),
                tuning.stream().limit(needed).map(SentencePair::source).toList(),
                1)
            .stream()
            .map(list -> list.get(0))
            .toList();
    calibrate(tuning.stream().limit(CALIBRATION_PAIRS).toList());
    options.base().ifPresent(base -> tuneBase(base.name(), tuning));
    StatisticalModel whole = split.setAside() ? trained.extend(split.development()) : trained;
    add(whole.withEntries(entries, workers));
  }

  private void add(StatisticalModel statistical) {
    model =
        model
            .with(Part.ALIGNER, statistical.aligner())
            .with(Part.MEMORY, statistical.memory())
            .with(Part.STATISTICAL, statistical)
            .with(Part.PHRASE, statistical.phraseModel(workers));
  }

  /**
   * Sees how often the best decoder's translations are close, while the memory still lacks them.
   */
  private void calibrate(List<SentencePair> pairs) {
    TranslationMemory memory = model.get(Part.MEMORY);
    var estimator =
        new Estimator(
            Optional.of(new Estimator.Learned(memory, model.get(Part.ALIGNER))), memory::knows);
    var estimates = new ArrayList<Estimate>();
    var close = new ArrayList<Boolean>();
    for (int s = 0; s < pairs.size(); s++) {
      SentencePair pair = pairs.get(s);
      if (memory.exactMatch(pair.source()).isEmpty()) {
        Hypothesis best = statisticalOutput.get(s);
        estimates.add(estimator.estimate(pair.source(), best));
        close.add(Estimate.isClose(best.words(), pair.target().words()));
      }
    }
    model = model.with(Part.CALIBRATION, Calibration.fit(estimates, close));
  }

  /** Refuses a base of the wrong languages before any work is done. */
  private void loadBase(TrainingPlan.NamedBase base) {
    model =
        PretrainedParts.withNewBase(
            model.with(Part.PROVENANCE, provenance), base.folder(), workers);
    provenance = model.get(Part.PROVENANCE).with("base", base.name());
  }

  private void tuneBase(String name, List<SentencePair> tuning) {
    TranslationMemory memory = model.get(Part.MEMORY);
    List<SentencePair> unseen =
        tuning.stream()
            .filter(pair -> memory.exactMatch(pair.source()).isEmpty())
            .limit(BASE_TUNING_PAIRS)
            .toList();
    String checksum = PretrainedParts.forward(model).orElseThrow().checksum();
    var base = new Base(name, checksum, bestStatistical(), AdaptedTranslator.USUAL_TRUST);
    Tokenizer target = options.tokenized() ? Tokenizer.SPACES : Tokenizers.of(model).target();
    AdaptedTranslator.Tuned tuned = NeuralEngine.adapted(model, base).tune(unseen, target, workers);
    model = model.with(Part.BASE, new Base(name, checksum, base.decoder(), tuned.trust()));
    if (!unseen.isEmpty()) {
      record(
          "over the base",
          tuned.bleu(),
          " on " + unseen.size() + " pairs (trust in the memory " + tuned.trust() + ")");
    }
  }

  private void tuneFallback(List<SentencePair> tuning, List<Hypothesis> neuralOutput) {
    Engine engine = bestStatistical();
    Fallback.Tuned tuned =
        Fallback.tune(model.get(Part.BACKWARD), tuning, neuralOutput, statisticalOutput, workers);
    model = model.with(Part.FALLBACK, new FallbackRule(engine, tuned.threshold()));
    record("neural, falling back on " + engine, tuned.bleu(), "");
    neuralBleu = Math.max(neuralBleu, tuned.bleu() - FALLBACK_MARGIN);
  }

  private void record(String system, double score, String details) {
    String result = String.format(Locale.ROOT, "development BLEU %.1f%s", score, details);
    workers.progress().note(system + ": " + result);
    provenance = provenance.with(system, result);
  }

  /** A corpus too small to tune on is too small for a network, so the memory wins by default. */
  private String bestEngine() {
    return model.has(Part.STATISTICAL)
            && !model.has(Part.BASE)
            && bleu(bestStatistical()) >= neuralBleu
        ? bestStatistical().name()
        : "NEURAL";
  }

  private Engine bestStatistical() {
    // Retrieval keeps the example's own numbers and names, which BLEU hardly notices.
    return statisticalBleu.keySet().stream()
        .filter(engine -> engine != Engine.RETRIEVAL)
        .reduce(
            Engine.EXAMPLE,
            (holder, challenger) -> bleu(challenger) > bleu(holder) ? challenger : holder);
  }

  private double bleu(Engine engine) {
    return statisticalBleu.getOrDefault(engine, 0.0);
  }
}
