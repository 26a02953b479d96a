package org.taiyaku.nmt;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.subword.SubwordLearner;
import org.taiyaku.nmt.subword.Subwords;
import org.taiyaku.nmt.train.Batches;
import org.taiyaku.nmt.train.PiecePair;
import org.taiyaku.nmt.train.Recipe;
import org.taiyaku.nmt.train.Team;
import org.taiyaku.nmt.train.TrainingRun;

/** Trains the neural models of both directions, side by side. */
public final class NeuralTrainer {
  private static final String FORWARD = "forward";
  private static final String BACKWARD = "backward";
  private static final int FULL_BATCH = 64;
  // A small corpus needs more epochs, and smaller batches, to take enough steps.
  private static final int PAIRS_TO_SEE = 400_000;
  private static final int MIN_EPOCHS = 8;
  private static final int MAX_EPOCHS = 30;

  /**
   * What training gives.
   *
   * @param forward translates source to target
   * @param backward translates target to source, for back-translation scores
   */
  public record Models(NeuralModel forward, NeuralModel backward) {}

  private NeuralTrainer() {}

  /**
   * Trains on the pairs, leaving out empty and overlong ones. Each direction keeps the epoch that
   * fits {@code development} best and stops when three in a row are no better; with no development
   * pairs it keeps the last.
   *
   * @throws IOException if a checkpoint cannot be read or written
   */
  public static Models train(
      List<SentencePair> training,
      List<SentencePair> development,
      NeuralOptions options,
      Workers workers)
      throws IOException {
    List<NeuralModel> both = train(training, development, options, 2, workers);
    return new Models(both.get(0), both.get(1));
  }

  /** Trains the forward model of {@link #train} alone, in half the time. */
  public static NeuralModel trainForward(
      List<SentencePair> training,
      List<SentencePair> development,
      NeuralOptions options,
      Workers workers)
      throws IOException {
    return train(training, development, options, 1, workers).get(0);
  }

  private static List<NeuralModel> train(
      List<SentencePair> training,
      List<SentencePair> development,
      NeuralOptions options,
      int directions,
      Workers workers)
      throws IOException {
    List<SentencePair> pairs = workers.watched(usable(training));
    if (pairs.isEmpty()) {
      throw new InputException("there are no sentence pairs to train on");
    }
    Subwords source = learnSubwords(pairs, SentencePair::source, options, workers);
    Subwords target = learnSubwords(pairs, SentencePair::target, options, workers);
    List<PiecePair> examples = encode(pairs, source, target);
    List<PiecePair> held = encode(usable(development), source, target);
    double ratio =
        (double) Batches.targetPieces(examples) / Batches.targetPieces(reversed(examples));

    if (options.checkpoints != null) {
      Files.createDirectories(options.checkpoints);
    }
    var runs = new ArrayList<>(List.of(prepare(FORWARD, source, target, examples, held, options)));
    if (directions == 2) {
      NeuralOptions plain = options.withCoverage(Coverage.NONE);
      runs.add(prepare(BACKWARD, target, source, reversed(examples), reversed(held), plain));
    }
    List<Weights> weights = run(runs, workers);
    var models = new ArrayList<>(List.of(new NeuralModel(source, target, ratio, weights.get(0))));
    if (directions == 2) {
      models.add(new NeuralModel(target, source, 1 / ratio, weights.get(1)));
    }
    return models;
  }

  /** Whether a directory holds a checkpoint that training could resume from. */
  public static boolean hasCheckpoints(Path directory) {
    return Files.exists(directory.resolve(FORWARD)) || Files.exists(directory.resolve(BACKWARD));
  }

  /** Deletes the checkpoints in a directory, and the directory if it holds nothing else. */
  public static void deleteCheckpoints(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return;
    }
    AtomicFiles.deleteLeftovers(directory);
    Files.deleteIfExists(directory.resolve(FORWARD));
    Files.deleteIfExists(directory.resolve(BACKWARD));
    try {
      Files.delete(directory);
    } catch (DirectoryNotEmptyException e) {
      // The other files are the user's.
    }
  }

  private static List<Weights> run(List<TrainingRun> runs, Workers workers) throws IOException {
    var team = new Team(runs, workers);
    try {
      return workers.map(runs, run -> run.run(Kernels.best(), workers, team));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static TrainingRun prepare(
      String name,
      Subwords from,
      Subwords to,
      List<PiecePair> examples,
      List<PiecePair> held,
      NeuralOptions options)
      throws IOException {
    int pairs = examples.size();
    var recipe =
        new Recipe(
            choose(options.epochs, PAIRS_TO_SEE / pairs, MIN_EPOCHS, MAX_EPOCHS),
            choose(options.batchSize, pairs / 50, 1, FULL_BATCH),
            options.dropout,
            options.learningRate,
            options.seed);
    var shape =
        new Shape(
            from.size(),
            to.size(),
            options.embedding,
            options.hidden,
            options.readout,
            options.coverage);
    Path checkpoint = options.checkpoints == null ? null : options.checkpoints.resolve(name);
    return new TrainingRun(name, shape, recipe, examples, held, checkpoint, options.resume);
  }

  private static Subwords learnSubwords(
      List<SentencePair> pairs,
      Function<SentencePair, Sentence> side,
      NeuralOptions options,
      Workers workers) {
    Map<String, Long> counts =
        pairs.stream()
            .flatMap(pair -> side.apply(pair).words().stream())
            .collect(groupingBy(word -> word, counting()));
    int minCount = choose(options.minCount, pairs.size() / 2500, pairs.size() < 200 ? 1 : 2, 5);
    return SubwordLearner.learn(counts, options.vocabulary, minCount, workers);
  }

  private static int choose(int option, int byCorpus, int least, int most) {
    return option != NeuralOptions.BY_CORPUS ? option : Math.max(least, Math.min(most, byCorpus));
  }

  private static List<SentencePair> usable(List<SentencePair> pairs) {
    return pairs.stream().filter(SentencePair::isUsable).toList();
  }

  private static List<PiecePair> encode(
      List<SentencePair> pairs, Subwords source, Subwords target) {
    return pairs.stream()
        .map(
            pair ->
                new PiecePair(
                    source.encode(pair.source().words()).pieces(),
                    target.encode(pair.target().words()).pieces()))
        .toList();
  }

  private static List<PiecePair> reversed(List<PiecePair> examples) {
    return examples.stream().map(PiecePair::reversed).toList();
  }
}
