package org.taiyaku.nmt.train;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;

/**
 * Adds the shards' tapes up into a batch's gradient. Threads share out the rows of the result, and
 * each sum runs over the batch's pieces in order, so the number of threads changes no bit of it.
 */
final class Gradient {
  private static final int ROWS_PER_TASK = 64;

  private final Kernels kernels;
  private final Shape shape;
  private final Weights values;
  private final List<Weight> largestFirst;

  /** The rows of one parameter that a batch reached, and the sum of their squares. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Part(Weight weight, int[] rows, double squaredNorm) {}

  Gradient(Kernels kernels, Shape shape) {
    this.kernels = kernels;
    this.shape = shape;
    values = Weights.zeros(shape);
    largestFirst =
        Weights.present(shape).stream()
            .sorted(Comparator.comparingLong(w -> -(long) w.rows(shape) * w.columns(shape)))
            .toList();
  }

  /** The gradient. Only the rows that the last {@link #collect} listed are current. */
  Weights values() {
    return values;
  }

  /** The outputs are the pieces that the softmax ran over, in rising order. */
  List<Part> collect(List<Tape> tapes, int[] outputs, Workers workers) {
    return workers.map(largestFirst, weight -> collect(weight, tapes, outputs, workers));
  }

  private Part collect(Weight weight, List<Tape> tapes, int[] outputs, Workers workers) {
    float[][] gradient = values.matrix(weight);
    float[][] left = stack(tapes, tape -> tape.lefts, weight);
    int[] pieces =
        tapes.stream().flatMapToInt(tape -> Arrays.stream(tape.lookups(weight).pieces())).toArray();
    // The outputs hold every target piece that was looked up.
    int[] rows =
        weight == shape.output()
            ? outputs
            : pieces.length > 0
                ? Arrays.stream(pieces).sorted().distinct().toArray()
                : IntStream.range(0, gradient.length).toArray();

    if (left.length > 0) {
      float[][] right = stack(tapes, tape -> tape.rights, weight);
      setToProduct(left, right, Tensors.select(gradient, rows), workers);
    } else {
      Arrays.stream(rows).forEach(row -> Arrays.fill(gradient[row], 0));
    }
    float[] sum = weight == Weight.OUTPUT_BIAS ? new float[outputs.length] : gradient[0];
    for (float[] row : stack(tapes, tape -> tape.sums, weight)) {
      Tensors.add(row, sum);
    }
    for (int w = 0; weight == Weight.OUTPUT_BIAS && w < outputs.length; w++) {
      gradient[0][outputs[w]] = sum[w];
    }
    float[][] dEmbedded =
        Tensors.stack(tapes.stream().map(tape -> tape.lookups(weight).rows()).toList());
    for (int i = 0; i < pieces.length; i++) {
      Tensors.addScaled(shape.embeddingScale(), dEmbedded[i], gradient[pieces[i]]);
    }

    double squaredNorm = 0;
    for (int row : rows) {
      squaredNorm += kernels.dot(gradient[row], gradient[row]);
    }
    return new Part(weight, rows, squaredNorm);
  }

  /** {@code result = leftᵀ right}. */
  private void setToProduct(float[][] left, float[][] right, float[][] result, Workers workers) {
    PackedMatrix packed = kernels.pack(right);
    var zero = new float[packed.columns()];
    workers.forEach(
        (result.length + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
        task -> {
          int first = task * ROWS_PER_TASK;
          int count = Math.min(ROWS_PER_TASK, result.length - first);
          float[][] columns = Tensors.zeros(count, left.length);
          Tensors.transpose(left, first, columns);
          packed.multiply(
              columns,
              Tensors.repeat(zero, count),
              Arrays.copyOfRange(result, first, first + count));
        });
  }

  private static float[][] stack(
      List<Tape> tapes, Function<Tape, Map<Weight, float[][]>> field, Weight weight) {
    return Tensors.stack(
        tapes.stream()
            .map(tape -> field.apply(tape).getOrDefault(weight, new float[0][]))
            .toList());
  }
}
