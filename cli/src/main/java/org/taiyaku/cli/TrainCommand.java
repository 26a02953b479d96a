package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.cli.hub.ModelCache;
import org.taiyaku.cli.output.Forecast;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.output.TrainedFiles;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Workers;
import org.taiyaku.core.project.Project;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.nmt.coverage.Coverage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Learn to translate, align and check from a parallel corpus.")
final class TrainCommand extends TextCommand {
  enum Preset {
    DEFAULT,
    PAPER
  }

  @Parameters(
      arity = "0..*",
      hideParamSyntax = true,
      paramLabel = "CORPUS",
      description = PROJECT_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "MODEL",
      description = "The model file to write.")
  Path output = Path.of("");

  @Option(
      names = "--dev",
      arity = "1..2",
      paramLabel = "CORPUS",
      description = "Pairs to tune on (default: a part of the corpus).")
  List<Path> development = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "WHICH",
      description = "all (default), neural or statistical.")
  TrainOptions.Engines engines = TrainOptions.Engines.ALL;

  @Option(
      names = "--base",
      paramLabel = "NAME",
      description = "A pretrained translator for the memory to steer. No network is trained.")
  @Nullable Path base;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "The most passes over the corpus (default: 8, up to 30 for a small one).")
  @Nullable Integer epochs;

  @Option(
      names = "--resume",
      description = "Go on from the last finished epoch of the same command.")
  boolean resume;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "The network's sizes: default (256 each) or paper (620, 1000, 500).")
  Preset preset = Preset.DEFAULT;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "Other sizes: embedding,LSTM,readout.")
  List<Integer> sizes = new ArrayList<>();

  @Option(
      names = "--vocabulary",
      paramLabel = "N",
      description = "The most words and subwords in each language (default: 30000).")
  @Nullable Integer vocabulary;

  @Option(
      names = "--dropout",
      paramLabel = "RATE",
      description = "The share of units dropped in training (default: 0.25).")
  @Nullable Double dropout;

  @Option(
      names = "--coverage",
      paramLabel = "KIND",
      description = "Attention's memory of what it has read: none (default), linguistic or neural.")
  Coverage coverage = Coverage.NONE;

  @Option(
      names = "--force",
      description = "Drop the older model's corrections, or replace a file that is no model.")
  boolean force;

  TrainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(!files.isEmpty(), "Missing required parameter: 'CORPUS'");
    Path checkpoints = Path.of(output + ".checkpoint");
    TrainOptions options =
        TrainOptions.DEFAULT
            .withEngines(engines)
            .withTokenized(tokenized)
            .withSeed(seed)
            .withNeural(checked(this::network).withCheckpoints(checkpoints, resume));
    if (base != null) {
      requireUsage(engines != TrainOptions.Engines.NEURAL, "--base needs the statistical engines");
      Path folder = locate(base);
      requireUsage(
          Files.isDirectory(folder), "--base takes a fetched model's name, or a model's folder");
      Path whole = folder.toAbsolutePath().normalize();
      options =
          options.withBase(
              ModelCache.nameOf(whole).map(Object::toString).orElse(whole.toString()), folder);
    }
    if (!development.isEmpty()) {
      options = options.withDevelopment(uncheckedCorpus(development));
    }
    Optional<Project> project = Project.find(files, corpusOptions());
    if (project.isEmpty()) {
      checkLanguages(List.of(files, development));
    }
    List<Path> inputs =
        Stream.concat(project.map(Project::files).orElse(files).stream(), development.stream())
            .toList();
    requireWritable(output, inputs);
    requireWritable(TrainedFiles.beside(output), inputs);
    boolean neural = base == null && engines != TrainOptions.Engines.STATISTICAL;
    boolean unfinished = NeuralTrainer.hasCheckpoints(checkpoints);
    requireUsage(
        !neural || resume || !unfinished,
        checkpoints + " holds an unfinished training; add --resume, or delete it to start again");
    if (neural && Files.exists(checkpoints)) {
      requireWritable(checkpoints.resolve("forward"), List.of());
    }
    if (neural && resume && !unfinished) {
      progress()
          .note("There is no finished epoch in " + checkpoints + ", so training starts afresh.");
    }
    try (Workers workers =
        workers(new Forecast(progress(), NeuralTrainer.STAGE, System::nanoTime))) {
      Corpus corpus =
          project.isEmpty()
              ? uncheckedCorpus(files)
              : Corpus.of(project.get().inOneLanguage(projectReader(null, false, workers)));
      var written =
          new TrainedFiles(output, force, (model, path) -> save(model, path, inputs), workers);
      Taiyaku trained =
          Taiyaku.train(
              written.thatLosesNothing(corpus, engines != TrainOptions.Engines.NEURAL),
              options,
              interim -> written.saveInterim(interim.withTokenized(tokenized)),
              workers);
      written.saveFinished(trained.withTokenized(tokenized));
    } finally {
      // After a failure, only a finished epoch is worth keeping.
      if (neural && !NeuralTrainer.hasCheckpoints(checkpoints)) {
        NeuralTrainer.deleteCheckpoints(checkpoints);
      }
    }
    if (neural) {
      NeuralTrainer.deleteCheckpoints(checkpoints);
    }
    progress()
        .note("Wrote " + output + " (" + (Files.size(output) + 999_999) / 1_000_000 + " MB).");
    return Main.DONE;
  }

  @Override
  boolean usesLanguages() {
    return true;
  }

  private NeuralOptions network() {
    NeuralOptions network = preset == Preset.PAPER ? NeuralOptions.PAPER : NeuralOptions.DEFAULT;
    if (!sizes.isEmpty()) {
      requireUsage(sizes.size() == 3, "--sizes takes three numbers, as in 256,256,256");
      network = network.withSizes(sizes.get(0), sizes.get(1), sizes.get(2));
    }
    network = network.withCoverage(coverage);
    network = epochs == null ? network : network.withEpochs(epochs);
    network = vocabulary == null ? network : network.withVocabulary(vocabulary);
    return dropout == null ? network : network.withDropout(dropout);
  }
}
