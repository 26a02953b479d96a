package org.taiyaku.nmt.train;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.train.Checkpoint.Position;

/** The epochs of one direction: its rate, its early stopping and its checkpoints. */
public final class TrainingRun {
  static final int PATIENCE = 3;

  // Changes when the same settings come to train other weights, so that older checkpoints are
  // refused.
  private static final int METHOD = 2;

  private final String name;
  private final Recipe recipe;
  private final List<PiecePair> examples;
  private final List<PiecePair> development;
  private final @Nullable Path path;
  private final String fingerprint;
  private Checkpoint state;
  // The epoch under way.
  private List<List<PiecePair>> batches = List.of();
  private int batchesDone;
  // It holds the weights several times over, so it exists only while the run does.
  private @Nullable GradientDescent learner;
  // The team reads this from other threads.
  private volatile long piecesLeft;

  /** Prepares a run that saves to {@code path} after each epoch, and on request starts from it. */
  public TrainingRun(
      String name,
      Shape shape,
      Recipe recipe,
      List<PiecePair> examples,
      List<PiecePair> development,
      @Nullable Path path,
      boolean resume)
      throws IOException {
    this.name = name;
    this.recipe = recipe;
    this.examples = examples;
    this.development = development;
    this.path = path;
    fingerprint =
        METHOD
            + " "
            + shape
            + " "
            + recipe
            + " "
            + checksum(examples)
            + " "
            + checksum(development);
    state =
        resume && path != null && Files.exists(path)
            ? Checkpoint.read(path, fingerprint, shape, recipe)
            : Checkpoint.initial(shape, recipe.seed());
    piecesLeft = piecesInEpochsLeft();
  }

  private static long checksum(List<PiecePair> examples) {
    var checksum = new CRC32C();
    for (PiecePair example : examples) {
      var bytes =
          ByteBuffer.allocate(Integer.BYTES * (example.source().length + example.target().length));
      bytes.asIntBuffer().put(example.source()).put(example.target());
      checksum.update(bytes);
    }
    return checksum.getValue();
  }

  /** The target pieces still to be learned from, unless training stops early. */
  long piecesLeft() {
    return piecesLeft;
  }

  boolean isOver() {
    return state.position().epochs() == recipe.epochs() || state.position().stale() == PATIENCE;
  }

  /** The weights that were best on the development set. */
  public Weights best() {
    return state.best();
  }

  /** Says where the run starts, unless that is the beginning. */
  void start(Workers workers) {
    if (state.position().epochs() > 0) {
      workers.progress().note(name + ": resuming after epoch " + state.position().epochs());
    }
  }

  /**
   * Learns from the next batch, and after an epoch's last judges and saves the weights.
   *
   * @param checkpointLock lets one run save at a time, as a checkpoint passes through memory whole
   */
  void step(int threads, Object checkpointLock, Workers workers) {
    Position start = state.position();
    if (learner == null) {
      learner =
          new GradientDescent(Kernels.best(), state.weights(), state.adam(), examples, workers);
    }
    if (batchesDone == 0) {
      batches =
          Batches.shuffled(examples, recipe.batchSize(), recipe.seed() * 1009 + start.epochs());
    }
    double shareDone = (start.epochs() + (double) batchesDone / batches.size()) / recipe.epochs();
    List<PiecePair> batch = batches.get(batchesDone++);
    long step = start.steps() + batchesDone;
    learner.step(batch, recipe, step, start.rateScale() * recipe.rate(step, shareDone), threads);
    if (batchesDone < batches.size()) {
      piecesLeft = piecesLeft() - Batches.targetPieces(batch);
      return;
    }
    state = judge(learner, step, workers);
    batchesDone = 0;
    piecesLeft = piecesInEpochsLeft();
    if (isOver()) {
      learner = null;
    }
    if (path != null) {
      synchronized (checkpointLock) {
        try {
          state.write(path, fingerprint);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private long piecesInEpochsLeft() {
    return isOver()
        ? 0
        : (recipe.epochs() - state.position().epochs()) * Batches.targetPieces(examples);
  }

  private Checkpoint judge(GradientDescent learner, long steps, Workers workers) {
    Position before = state.position();
    int epochs = before.epochs() + 1;
    if (development.isEmpty()) {
      var position = new Position(epochs, steps, before.bestLoss(), 0, 1);
      return new Checkpoint(position, state.weights(), state.adam(), state.weights());
    }
    double loss = learner.loss(development, recipe.batchSize());
    boolean better = loss < before.bestLoss();
    String report =
        String.format(
            Locale.ROOT,
            "%s: epoch %d of %d, development perplexity %.2f",
            name,
            epochs,
            recipe.epochs(),
            Math.exp(loss));
    workers.progress().note(report);
    Position position =
        better
            ? new Position(epochs, steps, loss, 0, before.rateScale())
            : new Position(
                epochs, steps, before.bestLoss(), before.stale() + 1, before.rateScale() / 2);
    return new Checkpoint(
        position, state.weights(), state.adam(), better ? state.weights().copy() : state.best());
  }
}
