package org.taiyaku.smt.align;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;

/** A dense table of distributions P(event | context), for jumps, fertility and distortion. */
public final class Distributions {
  private static final double LOG_HALF = Math.log(0.5);

  private final int events;
  private final float[] probabilities;
  private final float[] logs;

  public Distributions(int events, float[] probabilities) {
    this.events = events;
    this.probabilities = probabilities;
    logs = new float[probabilities.length];
    for (int k = 0; k < logs.length; k++) {
      logs[k] = (float) StrictMath.log(probabilities[k]);
    }
  }

  /**
   * Estimates each row with the pooled rows as its prior, so that a rare context behaves like the
   * average one: (c(event, context) + strength · pooled(event)) / (c(context) + strength).
   *
   * @param counts a row of {@code events} counts for each context
   * @param flattening the share of every row that is then spread evenly
   */
  public static Distributions estimate(
      double[] counts, int events, double strength, double flattening) {
    var pooled = new double[events];
    Arrays.fill(pooled, 1.0 / events);
    double all = 1;
    for (int k = 0; k < counts.length; k++) {
      pooled[k % events] += counts[k];
      all += counts[k];
    }
    var probabilities = new float[counts.length];
    for (int row = 0; row < counts.length; row += events) {
      double total = strength;
      for (int event = 0; event < events; event++) {
        total += counts[row + event];
      }
      for (int event = 0; event < events; event++) {
        double p = (counts[row + event] + strength * pooled[event] / all) / total;
        probabilities[row + event] = (float) ((1 - flattening) * p + flattening / events);
      }
    }
    return new Distributions(events, probabilities);
  }

  public static Distributions uniform(int contexts, int events) {
    return estimate(new double[contexts * events], events, 1, 0);
  }

  public int size() {
    return probabilities.length;
  }

  public int contexts() {
    return size() / events;
  }

  public float probability(int context, int event) {
    return probabilities[context * events + event];
  }

  /** The same, at {@code context * events + event}. */
  public float probability(int index) {
    return probabilities[index];
  }

  /** The log-probability of a value from 0. The last event is shared out: 1/2, 1/4 and so on. */
  public float logOfCount(int context, int value) {
    int last = events - 1;
    return value < last
        ? logs[context * events + value]
        : (float) (logs[context * events + last] + (value - last + 1) * LOG_HALF);
  }

  /** The same for a signed value, with 0 at the middle event and a tail at either end. */
  public float logOfOffset(int context, int value) {
    int reach = events / 2;
    int beyond = Math.abs(value) - reach;
    return beyond < 0
        ? logs[context * events + reach + value]
        : (float) (logs[indexOfOffset(context, value)] + (beyond + 1) * LOG_HALF);
  }

  public int indexOfCount(int context, int value) {
    return context * events + Math.min(value, events - 1);
  }

  public int indexOfOffset(int context, int value) {
    return indexOfCount(context, Math.max(0, value + events / 2));
  }

  public void write(ModelFile.Output out) {
    out.writeInt(events);
    out.writeFloats(probabilities);
  }

  public static Distributions read(ModelFile.Input in, int contexts, int events) {
    return read(in, contexts, events, 1e-9);
  }

  /** Reads a table in which no probability may be below {@code least}. */
  public static Distributions read(ModelFile.Input in, int contexts, int events, double least) {
    in.require(in.readInt() == events, "a table of the wrong width");
    float[] probabilities = in.readFloats();
    in.require(probabilities.length == (long) contexts * events, "a table of the wrong height");
    for (float p : probabilities) {
      in.require(p >= least && p <= 1, "an impossible probability");
    }
    return new Distributions(events, probabilities);
  }
}
