package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.Engine;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.Translation.Status;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/** Takes lines of text to an engine sentence by sentence, and puts the results together. */
public final class Translating {
  private final Model model;
  private final Tokenizers tokenizers;
  private final TranslateOptions options;
  private final Engine engine;
  private final StoredTexts memory;

  /** A sentence and the engine that it goes to. */
  private record Job(Sentence sentence, Engine engine) {}

  /** A line and its sentences, of which it has none if it is blank or refused. */
  private record Line(Layout layout, List<Job> jobs) {}

  public Translating(Model model, Tokenizers tokenizers, TranslateOptions options) {
    this.model = model;
    this.tokenizers = tokenizers;
    this.options = options;
    engine = engine(model, options);
    boolean usesMemory =
        engine != Engine.NEURAL || (options.engine().isEmpty() && model.has(Part.MEMORY));
    memory = new StoredTexts(model, engine, usesMemory);
  }

  public static Engine engine(Model model, TranslateOptions options) {
    model.require(Part.BEST_ENGINE, "translate", "make one with train");
    Engine engine = options.engine().orElseGet(() -> model.get(Part.BEST_ENGINE));
    model.require(partOf(engine), "use the " + engine + " engine", "train it with --engine all");
    if (engine == Engine.NEURAL && options.fallback().orElse(false)) {
      model.require(
          Part.FALLBACK, "fall back", "train it again with --engine all and pairs to tune on");
    }
    return engine;
  }

  public static Part<?> partOf(Engine engine) {
    return engine == Engine.NEURAL ? Part.FORWARD : Part.STATISTICAL;
  }

  public List<Translation> translate(List<String> texts, Workers workers) {
    List<Line> lines = workers.map(texts, text -> plan(tokenizers.source().tokenize(text)));
    Iterator<List<Draft>> neural = run(lines, Engine.NEURAL, workers);
    Iterator<List<Draft>> statistical =
        run(lines, engine == Engine.NEURAL ? Engine.RETRIEVAL : engine, workers);
    var translations = new ArrayList<Translation>();
    for (Line line : lines) {
      var drafts = new ArrayList<List<Draft>>();
      for (Job job : line.jobs) {
        drafts.add((job.engine == Engine.NEURAL ? neural : statistical).next());
      }
      translations.add(
          drafts.isEmpty() ? untranslated(line.layout.text()) : assemble(line, drafts));
    }
    return List.copyOf(translations);
  }

  private Line plan(Sentence text) {
    var layout = new Layout(text, tokenizers.source() != Tokenizer.SPACES, memory);
    List<Sentence> sentences = layout.sentences();
    boolean fit = sentences.stream().allMatch(Layout::fits);
    return new Line(layout, fit ? sentences.stream().map(this::job).toList() : List.of());
  }

  private Job job(Sentence sentence) {
    return new Job(
        sentence, engine == Engine.NEURAL && memory.holds(sentence) ? Engine.RETRIEVAL : engine);
  }

  private Iterator<List<Draft>> run(List<Line> lines, Engine used, Workers workers) {
    List<Sentence> sentences =
        lines.stream()
            .flatMap(line -> line.jobs.stream())
            .filter(job -> job.engine == used)
            .map(Job::sentence)
            .toList();
    if (sentences.isEmpty()) {
      return List.<List<Draft>>of().iterator();
    }
    return used == Engine.NEURAL
        ? neural(sentences, workers).iterator()
        : StatisticalEngine.translate(model, sentences, used, options, tokenizers.target(), workers)
            .iterator();
  }

  private List<List<Draft>> neural(List<Sentence> sentences, Workers workers) {
    List<List<Draft>> found = NeuralEngine.translate(model, sentences, options, workers);
    if (!options.usesFallback() || !model.has(Part.FALLBACK)) {
      return found;
    }
    Fallback fallback = model.get(Part.FALLBACK);
    TranslateOptions usual = TranslateOptions.DEFAULT.withNBest(options.nBest());
    return fallback.apply(
        model.get(Part.BACKWARD),
        sentences,
        found,
        doubted ->
            StatisticalEngine.translate(
                model, doubted, fallback.engine(), usual, tokenizers.target(), workers),
        workers);
  }

  private Translation untranslated(Sentence line) {
    return new Translation(
        line.text(),
        List.of(new Alternative("", 0)),
        engine,
        line.isEmpty() ? Status.BLANK : Status.REFUSED,
        line.isEmpty()
            ? List.of()
            : List.of("not translated: a sentence has more than " + Sentence.MAX_WORDS + " words"),
        List.of());
  }

  private Translation assemble(Line line, List<List<Draft>> drafts) {
    List<Draft> best = drafts.stream().map(list -> list.get(0)).toList();
    Status status = Status.TRANSLATED;
    var warnings = new ArrayList<String>();
    if (best.stream().allMatch(draft -> draft.status() == Status.EXACT_MATCH)) {
      status = Status.EXACT_MATCH;
    } else if (best.stream().anyMatch(draft -> draft.status() == Status.TRUNCATED)) {
      status = Status.TRUNCATED;
      warnings.add("the translation reached its length cap and may be cut short");
    } else if (best.stream().anyMatch(draft -> draft.status() == Status.FALLBACK)) {
      status = Status.FALLBACK;
    }
    List<String> source = line.jobs.stream().flatMap(job -> job.sentence.words().stream()).toList();
    warnings.addAll(PlaceholdersAndNumbers.faults(source, Draft.wordsOf(best)));
    return new Translation(
        line.layout.text().text(),
        alternatives(line.layout, best, drafts),
        engineOf(line, best),
        status,
        warnings,
        best.stream().flatMap(draft -> draft.explanation().stream()).toList());
  }

  private Engine engineOf(Line line, List<Draft> best) {
    if (best.stream().allMatch(draft -> draft.status() == Status.FALLBACK)) {
      return model.get(Part.FALLBACK).engine();
    }
    return line.jobs.stream().anyMatch(job -> job.engine == engine) ? engine : Engine.RETRIEVAL;
  }

  /** The best of each sentence, then the variants that differ from it in one sentence. */
  private List<Alternative> alternatives(
      Layout layout, List<Draft> best, List<List<Draft>> drafts) {
    record Variant(int sentence, int rank, double loss) {}
    var variants = new ArrayList<Variant>();
    for (int s = 0; s < drafts.size(); s++) {
      double loss = 0;
      for (int rank = 1; rank < drafts.get(s).size(); rank++) {
        // Never less than the rank before, so that each engine's own order is kept.
        loss = Math.max(loss, best.get(s).score() - drafts.get(s).get(rank).score());
        variants.add(new Variant(s, rank, loss));
      }
    }
    variants.sort(Comparator.comparingDouble(Variant::loss));
    var alternatives = new ArrayList<>(List.of(write(layout, best)));
    for (Variant variant : variants.subList(0, Math.min(variants.size(), options.nBest() - 1))) {
      var changed = new ArrayList<>(best);
      changed.set(variant.sentence, drafts.get(variant.sentence).get(variant.rank));
      alternatives.add(write(layout, changed));
    }
    return alternatives;
  }

  private Alternative write(Layout layout, List<Draft> sentences) {
    return new Alternative(
        layout.write(sentences, tokenizers.target()),
        sentences.stream().mapToDouble(Draft::score).sum());
  }
}
