package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.benchmarks.experiments.Table.number;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Metric;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.rerank.Reranker.Mode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The experiments of "Detecting Untranslated Content for Neural Machine Translation". */
@Command(name = "GotoTanaka", description = "Repeat the experiments of Goto and Tanaka (2017).")
public final class GotoTanaka extends Experiment {
  private static final String FORWARD = "neural-forward";

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "JSON lines of translations with known omissions, for detection.")
  @Nullable Path labels;

  @Option(
      names = "--judgements",
      paramLabel = "FILE",
      description = "The missing and repeated words of the sample that an earlier run wrote.")
  @Nullable Path judgements;

  @Option(names = "--no-coverage", description = "Leave out the two coverage models.")
  boolean noCoverage;

  @Option(names = "--epochs", paramLabel = "N", description = "For networks that must be trained.")
  @Nullable Integer epochs;

  @Option(names = "--vocabulary", paramLabel = "N", description = "Likewise.")
  @Nullable Integer vocabulary;

  @Option(names = "--size", paramLabel = "N", description = "Likewise: every layer's size.")
  @Nullable Integer size;

  GotoTanaka() {}

  /** Runs with {@code --help}'s arguments. */
  public static void main(String[] args) {
    System.exit(new GotoTanaka().execute(args));
  }

  @Override
  Report run(Workers workers) throws IOException {
    List<Labelled> labelled = labels == null ? List.of() : Labelled.read(labels);
    Path path = model("all", TrainOptions.DEFAULT.withNeural(network("all")), workers);
    NeuralTrainer.deleteCheckpoints(checkpoints("all"));
    ModelFile file = ModelFile.read(path);
    Taiyaku model = Taiyaku.load(path).withTokenized(tokenized);
    List<SentencePair> test = testPairs(file);
    List<List<Integer>> content = contentWords(file, model, test, workers);
    var sample = new JudgedSample(test, content);
    if (judgements != null) {
      sample.read(judgements);
    }

    NeuralModel backward = file.parse("neural-backward", NeuralModel::read);
    List<SentencePair> development = pairs("dev", file);
    var neural =
        new NeuralSystem(file.parse(FORWARD, NeuralModel::read), backward, development, workers);
    SystemOutput plain = neural.reranked("neural", Mode.NONE, test);
    SystemOutput back = neural.reranked("neural, BT", Mode.BT, test);
    SystemOutput both = neural.reranked("neural, ATN+BT", Mode.BOTH, test);
    double bonus = neural.lengthReward();
    SystemOutput reward = neural.rewarded("neural, length reward", bonus, test);
    Tokenizer target = tokenizer(file, "target-tokenizer");
    var options = TranslateOptions.DEFAULT;
    BiFunction<String, Engine, SystemOutput> statistical =
        (name, engine) ->
            output(name, test, translate(model, test, options.withEngine(engine), workers), target);
    SystemOutput phrase = statistical.apply("phrase-based", Engine.PHRASE);
    SystemOutput hiero = statistical.apply("hierarchical phrase-based", Engine.HIERO);
    List<Translation> mixed =
        translate(model, test, options.withEngine(Engine.NEURAL).withFallback(true), workers);
    SystemOutput fallback = output("neural, ATN+BT, fallback", test, mixed, target);
    var systems =
        new ArrayList<>(
            List.of(
                phrase,
                hiero,
                plain,
                reward,
                neural.reranked("neural, ATN", Mode.ATN, test),
                back,
                both,
                fallback));
    for (Coverage coverage :
        noCoverage ? List.<Coverage>of() : List.of(Coverage.LINGUISTIC, Coverage.NEURAL)) {
      var covered =
          new NeuralSystem(covering(coverage, file, workers), backward, development, workers);
      systems.add(covered.reranked("COVERAGE-" + coverage, Mode.NONE, test));
      systems.add(covered.reranked("COVERAGE-" + coverage + ", ATN+BT", Mode.BOTH, test));
    }

    var report = new Report("Goto and Tanaka (2017): " + from + " to " + to);
    report.heading("Translation (Table 2)").table(translation(systems, plain));
    report.table(comparisons(List.of(hiero, phrase, both, back, both, reward, fallback, both)));
    Reranker weights = neural.reranker(Mode.BOTH);
    report.text(
        "BLEU is over the model's words, on %d test sentences. p is one-sided, by paired bootstrap resampling. The development set chose γ = %s and λ = %s for ATN+BT, and a reward of %s for each word. The fallback replaced %d translations."
            .formatted(
                test.size(),
                weights.gamma(),
                weights.lambda(),
                number(bonus, 1),
                mixed.stream().filter(t -> t.status() == Translation.Status.FALLBACK).count()));
    LengthBands.report(
        report.heading("By source length (Figure 4)"), List.of(phrase, plain, reward, both));
    if (labels != null) {
      report.heading("Detecting labelled omissions (Figure 2 and Table 1)");
      new Detection(neural, labelled).report(report, "labelled");
    }
    report
        .heading("Detecting planted omissions (Figure 2 and Table 1)")
        .text(
            "Every second reference loses the words that are linked to one source word. AP is average precision. AUC is the chance that an omitted word outscores a translated one, among the words that their source has once, or twice or more.");
    new Detection(neural, planted(model, test, content)).report(report, "planted");
    report.heading("Missing and repeated words (Table 3)");
    sample.report(report, List.of(plain, both), output.resolve("to-judge.jsonl"));
    return report;
  }

  private Path checkpoints(String name) {
    return models.resolve(name + ".checkpoint");
  }

  private NeuralOptions network(String name) {
    NeuralOptions network = NeuralOptions.DEFAULT.withCheckpoints(checkpoints(name), true);
    network = epochs == null ? network : network.withEpochs(epochs);
    network = size == null ? network : network.withSizes(size, size, size);
    return vocabulary == null ? network : network.withVocabulary(vocabulary);
  }

  /** Only the forward network differs from the baseline's, so only it is trained and kept. */
  private NeuralModel covering(Coverage coverage, ModelFile baseline, Workers workers)
      throws IOException {
    String name = "coverage-" + coverage;
    Path path = models.resolve(name + ".network");
    if (!Files.exists(path)) {
      workers.progress().note("Training " + path);
      NeuralModel trained =
          NeuralTrainer.trainForward(
              pairs("train", baseline),
              pairs("dev", baseline),
              network(name).withCoverage(coverage),
              workers);
      ModelFile.EMPTY.with(FORWARD, trained::write).write(path);
      NeuralTrainer.deleteCheckpoints(checkpoints(name));
    }
    return ModelFile.read(path).parse(FORWARD, NeuralModel::read);
  }

  private static List<Translation> translate(
      Taiyaku model, List<SentencePair> pairs, TranslateOptions options, Workers workers) {
    return model.translate(
        pairs.stream().map(pair -> pair.source().text()).toList(), options, workers);
  }

  private static SystemOutput output(
      String name, List<SentencePair> pairs, List<Translation> translations, Tokenizer target) {
    return new SystemOutput(
        name, pairs, translations.stream().map(t -> target.tokenize(t.text()).words()).toList());
  }

  private static List<List<Integer>> contentWords(
      ModelFile file, Taiyaku model, List<SentencePair> pairs, Workers workers) {
    var models = OmissionDetector.Models.NONE.withLexical(model.aligner().lexicalScorer());
    return file
        .parse("detector", OmissionDetector::read)
        .detect(models, pairs, OmissionDetector.Score.LEXICAL, workers)
        .stream()
        .map(found -> IntStream.range(0, found.size()).filter(found::isContent).boxed().toList())
        .toList();
  }

  private static List<Labelled> planted(
      Taiyaku model, List<SentencePair> pairs, List<List<Integer>> content) {
    var random = new Random(1);
    var cases = new ArrayList<Labelled>();
    for (int s = 0; s < pairs.size(); s++) {
      SentencePair pair = pairs.get(s);
      cases.add(
          s % 2 == 0
              ? Labelled.plant(pair, content.get(s), model.aligner().align(pair), random)
              : new Labelled(pair, content.get(s), List.of()));
    }
    return cases;
  }

  private static Table translation(List<SystemOutput> systems, SystemOutput baseline) {
    var table = new Table("System", "BLEU", "Length", "Against " + baseline.name(), "p");
    for (SystemOutput system : systems) {
      Metric.Comparison gain = system.against(baseline);
      boolean same = system.name().equals(baseline.name());
      table.row(
          system.name(),
          system.bleu(),
          number(system.lengthRatio(), 2),
          same ? "" : Table.interval(gain),
          same ? "" : number(gain.p(), 3));
    }
    return table;
  }

  /** Compares the first system with the second, the third with the fourth, and so on. */
  private static Table comparisons(List<SystemOutput> systems) {
    var table = new Table("System", "Against", "BLEU gain", "p");
    for (int i = 0; i < systems.size(); i += 2) {
      Metric.Comparison gain = systems.get(i).against(systems.get(i + 1));
      table.row(
          systems.get(i).name(),
          systems.get(i + 1).name(),
          Table.interval(gain),
          number(gain.p(), 3));
    }
    return table;
  }
}
