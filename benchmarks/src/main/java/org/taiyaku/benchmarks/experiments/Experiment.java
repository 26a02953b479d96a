package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.PhraseModel;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.TranslationMemory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the experiments share: a corpus in three parts, and models that are trained only once. */
@Command(mixinStandardHelpOptions = true, sortOptions = false)
abstract class Experiment implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "CORPUS",
      description = "A directory that holds train, dev and test files for both languages.")
  Path directory = Path.of("");

  @Parameters(index = "1", paramLabel = "FROM", description = "The source files' suffix, as ja.")
  String from = "";

  @Parameters(index = "2", paramLabel = "TO", description = "The target files' suffix, as en.")
  String to = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIRECTORY",
      description = "Where the tables and plots go.")
  Path output = Path.of("");

  @Option(
      names = "--models",
      required = true,
      paramLabel = "DIRECTORY",
      description = "Where this corpus's models are kept. Those that it lacks are trained.")
  Path models = Path.of("");

  @Option(names = "--tokenized", description = "The text is tokens between spaces.")
  boolean tokenized;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** Measures everything. */
  abstract Report run(Workers workers) throws IOException;

  /** Parses the arguments, runs, and returns an exit code. */
  final int execute(String... args) {
    return new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).execute(args);
  }

  @Override
  public final Integer call() {
    var notes =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void note(String message) {
            System.err.println(message);
          }
        };
    try (var workers = new Workers(threads, notes)) {
      // A missing test file should not come to light after hours of training.
      corpus("test").readAll();
      Files.createDirectories(output);
      System.err.println("Wrote " + run(workers).write(output));
      return 0;
    } catch (IOException | InputException e) {
      System.err.println(e instanceof InputException ? e.getMessage() : e.toString());
      return 1;
    }
  }

  /** The part named train, dev or test. */
  final Corpus corpus(String part) {
    return Corpus.of(directory.resolve(part + "." + from), directory.resolve(part + "." + to));
  }

  /** The usable pairs of a part, cut into words as the model cuts them. */
  final List<SentencePair> pairs(String part, ModelFile model) throws IOException {
    Tokenizer source = tokenizer(model, "source-tokenizer");
    Tokenizer target = tokenizer(model, "target-tokenizer");
    List<Segment> segments = corpus(part).readAll();
    return segments.stream()
        .map(s -> new SentencePair(source.tokenize(s.source()), target.tokenize(s.target())))
        .filter(SentencePair::isUsable)
        .toList();
  }

  /** The test set's, of which there must be some. */
  final List<SentencePair> testPairs(ModelFile model) throws IOException {
    List<SentencePair> test = pairs("test", model);
    if (test.isEmpty()) {
      throw new InputException(directory + " has no usable test pairs");
    }
    return test;
  }

  /** The model's {@code source-tokenizer} or {@code target-tokenizer}, for this corpus. */
  final Tokenizer tokenizer(ModelFile model, String part) {
    return tokenized ? Tokenizer.SPACES : model.parse(part, Tokenizer::read);
  }

  /** The path of the model of this name, which is trained first if it is not there. */
  final Path model(String name, TrainOptions options, Workers workers) throws IOException {
    Path path = models.resolve(name + ".taiyaku");
    if (!Files.exists(path)) {
      Files.createDirectories(models);
      workers.progress().note("Training " + path);
      TrainOptions whole = options.withTokenized(tokenized).withDevelopment(corpus("dev"));
      Taiyaku.train(corpus("train"), whole, workers).save(path);
    }
    return path;
  }

  /** The model that has only the statistical engines. */
  final ModelFile statisticalFile(Workers workers) throws IOException {
    var options = TrainOptions.DEFAULT.withEngines(TrainOptions.Engines.STATISTICAL);
    return ModelFile.read(model("statistical", options, workers));
  }

  /** The statistical engines in a model's file. */
  static StatisticalModel statisticalModel(ModelFile file) {
    TranslationMemory memory = file.parse("memory", TranslationMemory::read);
    Aligner aligner = file.parse("aligner", Aligner::read);
    var model = file.parse("statistical", in -> StatisticalModel.read(in, memory, aligner));
    return file.parts().contains("phrase")
        ? model.withPhraseModel(file.parse("phrase", PhraseModel::read))
        : model;
  }
}
