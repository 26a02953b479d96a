package org.taiyaku.nmt.network;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.coverage.Coverage;

/** A matrix for each {@link Weight}: a network's parameters, their gradient, or Adam's moments. */
public final class Weights {
  // Far above any trained weight, and far enough below overflow that no layer gives NaN.
  private static final float MAX_WEIGHT = 1e4f;

  private final Shape shape;
  private final float[][][] matrices;

  private Weights(Shape shape, Function<Weight, float[][]> make) {
    this.shape = shape;
    matrices = Arrays.stream(Weight.values()).map(make).toArray(float[][][]::new);
  }

  /** All zero. */
  public static Weights zeros(Shape shape) {
    return new Weights(shape, weight -> Tensors.zeros(weight.rows(shape), weight.columns(shape)));
  }

  /** The parameters that training starts from. */
  public static Weights initial(Shape shape, long seed) {
    var random = new SplittableRandom(seed);
    Weights weights = zeros(shape);
    for (Weight weight : Weight.values()) {
      double range =
          switch (weight.role()) {
            case TABLE -> Math.sqrt(3.0 / weight.columns(shape));
            case LAYER -> Math.sqrt(1.0 / weight.rows(shape));
            case VECTOR -> Math.sqrt(1.0 / weight.columns(shape));
            case BIAS, GATE_BIAS -> 0;
          };
      for (float[] row : weights.matrix(weight)) {
        for (int i = 0; i < row.length; i++) {
          row[i] = (float) (range * (2 * random.nextDouble() - 1));
        }
        if (weight.role() == Weight.Role.GATE_BIAS) {
          // Open forget gates let the first gradients reach far back.
          Arrays.fill(row, row.length / Lstm.GATES, 2 * row.length / Lstm.GATES, 1);
        }
      }
    }
    return weights;
  }

  /** Reads what {@link #write} wrote. */
  public static Weights read(ModelFile.Input in) {
    Shape sizes = Shape.read(in);
    int count = in.readInt();
    // Each kind of coverage adds a different number of parameters.
    List<Shape> fitting =
        Arrays.stream(Coverage.values())
            .map(sizes::with)
            .filter(shape -> present(shape).size() == count)
            .toList();
    in.require(fitting.size() == 1, "the wrong number of parameters");
    Shape shape = fitting.get(0);
    return new Weights(
        shape,
        weight -> {
          if (weight.rows(shape) == 0) {
            return new float[0][];
          }
          in.require(in.readString().equals(weight.name()), weight + " is missing");
          var matrix = new float[in.readCount(Float.BYTES)][];
          in.require(matrix.length == weight.rows(shape), weight + " has the wrong height");
          for (int i = 0; i < matrix.length; i++) {
            matrix[i] = in.readFloats();
            in.require(matrix[i].length == weight.columns(shape), "a row has the wrong width");
            in.require(isPlausible(matrix[i]), "an impossible weight");
          }
          return matrix;
        });
  }

  private static boolean isPlausible(float[] row) {
    for (float value : row) {
      if (!(Math.abs(value) < MAX_WEIGHT)) {
        return false;
      }
    }
    return true;
  }

  /** Writes the shape, then each parameter's name and rows. */
  public void write(ModelFile.Output out) {
    shape.write(out);
    out.writeInt(present(shape).size());
    for (Weight weight : present(shape)) {
      out.writeString(weight.name());
      out.writeInt(matrix(weight).length);
      Arrays.stream(matrix(weight)).forEach(out::writeFloats);
    }
  }

  /** The parameters that a network of this shape has. */
  public static List<Weight> present(Shape shape) {
    return Arrays.stream(Weight.values()).filter(weight -> weight.rows(shape) != 0).toList();
  }

  /** A copy that shares nothing. */
  public Weights copy() {
    return new Weights(shape, weight -> Tensors.copy(matrix(weight)));
  }

  /** The network's sizes. */
  public Shape shape() {
    return shape;
  }

  /** The matrix itself, not a copy. */
  @SuppressWarnings("EnumOrdinal")
  public float[][] matrix(Weight weight) {
    return matrices[weight.ordinal()];
  }

  /** The only row of a bias or vector. */
  public float[] vector(Weight weight) {
    return matrix(weight)[0];
  }

  /** Looks pieces up in an embedding table. The rows are new. */
  public float[][] embed(Weight table, int[] pieces) {
    float[][] rows = Tensors.copy(Tensors.select(matrix(table), pieces));
    for (float[] row : rows) {
      Tensors.scale(shape.embeddingScale(), row);
    }
    return rows;
  }
}
