package org.taiyaku.training;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Rerankers;
import org.taiyaku.storage.Shortlist;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.Draft;
import org.taiyaku.translating.Fallback;
import org.taiyaku.translating.NeuralEngine;
import org.taiyaku.translating.StatisticalEngine;

/** Trains and tunes every component of a model, in order. */
public final class Training {
  // Tuning takes time in proportion, and gains little beyond this.
  private static final int MAX_TUNING_PAIRS = 1000;
  private static final int TUNING_BATCH = 50;
  // With its fallback the neural engine runs two engines and is tuned once more, so it must lead by
  // this much BLEU to be the default.
  private static final double FALLBACK_MARGIN = 0.5;

  private final TrainOptions options;
  private final Workers workers;
  private final Map<Engine, Double> bleu = new EnumMap<>(Engine.class);
  private Model model = Model.EMPTY;
  private Provenance provenance = Provenance.EMPTY;
  private List<List<String>> neuralOutput = List.of();

  private Training(TrainOptions options, Workers workers) {
    this.options = options;
    this.workers = workers;
  }

  public static Model train(Corpus corpus, TrainOptions options, Workers workers)
      throws IOException {
    return new Training(options, workers).train(corpus);
  }

  private Model train(Corpus corpus) throws IOException {
    Split split = read(corpus);
    List<SentencePair> tuning = split.development().stream().limit(MAX_TUNING_PAIRS).toList();
    // The network first: it is the part that --resume saves, and its memory is freed afterwards.
    if (options.engines() != TrainOptions.Engines.STATISTICAL) {
      trainNeural(split);
      tuneReranking(tuning);
    }
    if (options.engines() != TrainOptions.Engines.NEURAL) {
      trainStatistical(split, tuning);
    } else {
      model =
          model.with(
              Part.ALIGNER, Aligner.train(split.training(), Aligner.Options.DEFAULT, workers));
    }
    if (model.has(Part.FORWARD)) {
      var links =
          model.get(Part.ALIGNER).alignAll(split.training(), Aligner.Symmetrization.UNION, workers);
      model = model.with(Part.SHORTLIST, Shortlist.learn(workers.watched(split.training()), links));
    }
    var models = DetectorModels.of(model, OmissionDetector.Score.BEST);
    model =
        model.with(
            Part.DETECTOR,
            OmissionDetector.fit(models, split.training(), tuning, options.seed(), workers));
    return model.with(Part.BEST_ENGINE, bestEngine()).with(Part.PROVENANCE, provenance);
  }

  private Split read(Corpus corpus) throws IOException {
    List<Segment> segments = corpus.readAll(workers);
    List<Segment> held =
        options.development().isEmpty()
            ? List.of()
            : options.development().orElseThrow().readAll(workers);
    Tokenizers learned = Tokenizers.learn(segments, workers);
    Tokenizers used = options.tokenized() ? Tokenizers.SPACES : learned;
    List<SentencePair> pairs =
        UsablePairs.select(segments, used.pairs(segments, workers), workers.progress());
    Split split =
        options.development().isEmpty()
            ? Split.of(workers.watched(pairs), options.seed())
            : new Split(
                pairs,
                UsablePairs.select(held, used.pairs(held, workers), workers.progress()),
                false);
    model = learned.addTo(model);
    provenance =
        describe(segments, pairs.size(), options.tokenized())
            .with(
                "development pairs",
                split.development().size()
                    + (split.setAside() && !split.development().isEmpty() ? ", set aside" : ""))
            .with("seed", options.seed());
    return split;
  }

  /** The provenance that every model starts with. It names the file but not its directory. */
  public static Provenance describe(List<Segment> segments, int usable, boolean tokenized) {
    String file = segments.get(0).file();
    return Provenance.EMPTY
        .with("trained by", "Taiyaku " + Taiyaku.version())
        .with("corpus", file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1))
        .with("pairs", usable + " of " + segments.size())
        .with("text", tokenized ? "tokenized" : "raw");
  }

  private void trainNeural(Split split) throws IOException {
    NeuralTrainer.Models both =
        NeuralTrainer.train(
            split.training(),
            split.development(),
            options.neural().withSeed(options.seed()),
            workers);
    model = model.with(Part.FORWARD, both.forward()).with(Part.BACKWARD, both.backward());
    provenance =
        provenance
            .with("network", both.forward())
            .with("trained on kernels", Kernels.best().description());
  }

  private void tuneReranking(List<SentencePair> tuning) {
    List<List<String>> sources = tuning.stream().map(pair -> pair.source().words()).toList();
    List<List<String>> references = tuning.stream().map(pair -> pair.target().words()).toList();
    var lists = new ArrayList<List<Candidate>>();
    for (int first = 0; first < sources.size(); first += TUNING_BATCH) {
      List<List<String>> batch =
          sources.subList(first, Math.min(sources.size(), first + TUNING_BATCH));
      List<List<Hypothesis>> found =
          model.get(Part.FORWARD).translate(batch, NeuralEngine.BEAM, workers);
      lists.addAll(Candidate.backTranslate(batch, found, model.get(Part.BACKWARD), workers));
      workers.progress().update("Tuning the reranker", lists.size(), sources.size());
    }
    tune(Reranker.Mode.NONE, lists, references);
    Reranker atn = tune(Reranker.Mode.ATN, lists, references).reranker();
    Reranker bt = tune(Reranker.Mode.BT, lists, references).reranker();
    Reranker.Tuned both = tune(Reranker.Mode.BOTH, lists, references);
    model = model.with(Part.RERANKERS, new Rerankers(atn, bt, both.reranker()));
    bleu.put(Engine.NEURAL, both.bleu());
    neuralOutput = Draft.bestOf(NeuralEngine.drafts(sources, lists, both.reranker(), 1));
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
    trained
        .developmentBleu()
        .forEach(
            (engine, score) -> {
              bleu.put(Engine.valueOf(engine.name()), score);
              record(engine.toString(), score, "");
            });
    add(trained);
    if (!neuralOutput.isEmpty()) {
      tuneFallback(tuning);
    }
    if (split.setAside()) {
      add(trained.extend(split.development()));
    }
  }

  private void add(StatisticalModel statistical) {
    model =
        model
            .with(Part.ALIGNER, statistical.aligner())
            .with(Part.MEMORY, statistical.memory())
            .with(Part.STATISTICAL, statistical)
            .with(Part.PHRASE, statistical.phraseModel(workers));
  }

  private void tuneFallback(List<SentencePair> tuning) {
    Engine engine = bestStatistical();
    List<Sentence> sources = tuning.stream().map(SentencePair::source).toList();
    var statistical =
        StatisticalEngine.translate(
            model, sources, engine, TranslateOptions.DEFAULT, Tokenizer.SPACES, workers);
    Fallback.Tuned tuned =
        Fallback.tune(
            engine,
            model.get(Part.BACKWARD),
            tuning,
            neuralOutput,
            Draft.bestOf(statistical),
            workers);
    model = model.with(Part.FALLBACK, tuned.fallback());
    record("neural, falling back on " + engine, tuned.bleu(), "");
    bleu.merge(Engine.NEURAL, tuned.bleu() - FALLBACK_MARGIN, Math::max);
  }

  private void record(String system, double score, String details) {
    String result = String.format(Locale.ROOT, "development BLEU %.1f%s", score, details);
    workers.progress().note(system + ": " + result);
    provenance = provenance.with(system, result);
  }

  /** A corpus too small to tune on is too small for a network, so the memory wins by default. */
  private Engine bestEngine() {
    if (!model.has(Part.STATISTICAL)) {
      return Engine.NEURAL;
    }
    return better(bestStatistical(), Engine.NEURAL);
  }

  private Engine bestStatistical() {
    // Retrieval keeps the example's own numbers and names, which BLEU hardly notices.
    return bleu.keySet().stream()
        .filter(engine -> engine != Engine.NEURAL && engine != Engine.RETRIEVAL)
        .reduce(Engine.EXAMPLE, this::better);
  }

  private Engine better(Engine holder, Engine challenger) {
    return bleu.getOrDefault(challenger, 0.0) > bleu.getOrDefault(holder, 0.0)
        ? challenger
        : holder;
  }
}
