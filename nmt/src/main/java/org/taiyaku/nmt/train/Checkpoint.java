package org.taiyaku.nmt.train;

import java.io.IOException;
import java.nio.file.Path;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;

/**
 * Everything that training carries from one epoch to the next. Shuffling and dropout depend only on
 * the seed and the step, so going on from here gives the model of an unbroken run.
 *
 * @param best the weights with the lowest development loss so far
 */
record Checkpoint(Position position, Weights weights, Adam adam, Weights best) {
  /**
   * How far training has come.
   *
   * @param stale the epochs since the development loss last fell
   * @param rateScale halved after each epoch in which it did not
   */
  record Position(int epochs, long steps, double bestLoss, int stale, double rateScale) {}

  static Checkpoint initial(Shape shape, long seed) {
    Weights weights = Weights.initial(shape, seed);
    return new Checkpoint(
        new Position(0, 0, Double.POSITIVE_INFINITY, 0, 1),
        weights,
        new Adam(Weights.zeros(shape), Weights.zeros(shape)),
        weights);
  }

  /** Reads a checkpoint, and refuses one that another corpus or other settings made. */
  static Checkpoint read(Path path, String fingerprint, Shape shape, Recipe recipe)
      throws IOException {
    ModelFile file = ModelFile.read(path);
    if (!file.parse("fingerprint", ModelFile.Input::readString).equals(fingerprint)) {
      throw new InputException(
          path + ": cannot resume: this checkpoint comes from another corpus or other settings");
    }
    return new Checkpoint(
        file.parse("position", in -> readPosition(in, recipe)),
        file.parse("weights", in -> readWeights(in, shape)),
        new Adam(
            file.parse("mean", in -> readWeights(in, shape)),
            file.parse("square", in -> readSquares(in, shape))),
        file.parse("best", in -> readWeights(in, shape)));
  }

  private static Position readPosition(ModelFile.Input in, Recipe recipe) {
    var at =
        new Position(in.readInt(), in.readLong(), in.readDouble(), in.readInt(), in.readDouble());
    in.require(at.epochs >= 1 && at.epochs <= recipe.epochs(), "an impossible epoch");
    in.require(
        at.steps >= at.epochs && at.steps / at.epochs <= Integer.MAX_VALUE, "an impossible step");
    in.require(at.stale >= 0 && at.stale <= TrainingRun.PATIENCE, "an impossible patience");
    in.require(at.bestLoss >= 0 && at.rateScale > 0 && at.rateScale <= 1, "an impossible rate");
    return at;
  }

  private static Weights readWeights(ModelFile.Input in, Shape shape) {
    Weights weights = Weights.read(in);
    in.require(weights.shape().equals(shape), "weights of another shape");
    return weights;
  }

  private static Weights readSquares(ModelFile.Input in, Shape shape) {
    Weights squares = readWeights(in, shape);
    for (Weight weight : Weights.present(shape)) {
      for (float[] row : squares.matrix(weight)) {
        for (float square : row) {
          in.require(square >= 0, "a negative square");
        }
      }
    }
    return squares;
  }

  void write(Path path, String fingerprint) throws IOException {
    ModelFile file =
        ModelFile.EMPTY
            .with("fingerprint", out -> out.writeString(fingerprint))
            .with(
                "position",
                out -> {
                  out.writeInt(position.epochs);
                  out.writeLong(position.steps);
                  out.writeDouble(position.bestLoss);
                  out.writeInt(position.stale);
                  out.writeDouble(position.rateScale);
                })
            .with("weights", weights::write)
            .with("mean", adam.mean()::write)
            .with("square", adam.square()::write)
            .with("best", best::write);
    // It holds what was learned from a corpus that may be private.
    AtomicFiles.write(path, Audience.OWNER, file::write);
  }
}
