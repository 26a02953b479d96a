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
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.subword.SubwordLearner;
import org.taiyaku.nmt.subword.Subwords;
import org.taiyaku.nmt.train.Batches;
import org.taiyaku.nmt.train.PiecePair;
import org.taiyaku.nmt.train.Recipe;
import org.taiyaku.nmt.train.Team;
import org.taiyaku.nmt.train.TrainingRun;

/** Trains the neural models of both directions, side by side. */
public final class NeuralTrainer {
  /** The name under which the epochs report their progress, in target pieces. */
  public static final String STAGE = "Training the networks";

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

  private final Subwords source;
  private final Subwords target;
  private final double lengthRatio;
  private final List<TrainingRun> runs;

  private NeuralTrainer(
      Subwords source, Subwords target, double lengthRatio, List<TrainingRun> runs) {
    this.source = source;
    this.target = target;
    this.lengthRatio = lengthRatio;
    this.runs = runs;
  }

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
    return prepare(training, development, options, workers).run(workers);
  }

  /** Trains the forward model of {@link #train} alone, in half the time. */
  public static NeuralModel trainForward(
      List<SentencePair> training,
      List<SentencePair> development,
      NeuralOptions options,
      Workers workers)
      throws IOException {
    return prepare(training, development, options, 1, workers).runForward(workers);
  }

  /**
   * Does all of {@link #train} that comes before the first batch, and so refuses at once a corpus
   * or a checkpoint that will not do. The result is for one thread to {@link #run}, once.
   */
  public static NeuralTrainer prepare(
      List<SentencePair> training,
      List<SentencePair> development,
      NeuralOptions options,
      Workers workers)
      throws IOException {
    return prepare(training, development, options, 2, workers);
  }

  private static NeuralTrainer prepare(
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
    var runs = new ArrayList<>(List.of(newRun(FORWARD, source, target, examples, held, options)));
    if (directions == 2) {
      NeuralOptions plain = options.withCoverage(Coverage.NONE);
      runs.add(newRun(BACKWARD, target, source, reversed(examples), reversed(held), plain));
    }
    return new NeuralTrainer(source, target, ratio, runs);
  }

  /** Does the rest of {@link #train}. */
  public Models run(Workers workers) throws IOException {
    return new Models(
        runForward(workers),
        new NeuralModel(
            /* source= */ target, /* target= */ source, 1 / lengthRatio, runs.get(1).best()));
  }

  /** Trains every direction that was prepared, and returns the first. */
  private NeuralModel runForward(Workers workers) throws IOException {
    try {
      new Team(runs, STAGE, workers).run();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return new NeuralModel(source, target, lengthRatio, runs.get(0).best());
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

  private static TrainingRun newRun(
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
