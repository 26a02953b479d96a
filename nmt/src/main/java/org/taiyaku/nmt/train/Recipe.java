package org.taiyaku.nmt.train;

/** The settings of one training run, with nothing left to choose. */
public record Recipe(int epochs, int batchSize, double dropout, double learningRate, long seed) {
  private static final int WARM_UP_STEPS = 100;
  private static final double DECAYING_SHARE = 0.6;

  /** The rate rises over the first steps, holds, and falls in a line to zero at the end. */
  double rate(long step, double shareDone) {
    double warmth = Math.min(1, Math.max((double) step / WARM_UP_STEPS, shareDone * 20));
    return learningRate * Math.min(warmth, (1 - shareDone) / DECAYING_SHARE);
  }
}
