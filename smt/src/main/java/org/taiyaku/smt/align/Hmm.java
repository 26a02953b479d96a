package org.taiyaku.smt.align;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;

/**
 * The HMM of Vogel et al. (1996), with NULL states that remember the last real position (Och and
 * Ney 2003). A path starts at position 0 and ends with a jump to l + 1. The width of a jump and the
 * chance of NULL depend on the class of the word that the path leaves.
 */
public final class Hmm implements Structure {
  /** Jumps at least this wide share one probability in each direction. */
  static final int REACH = 8;

  static final int WIDTHS = 2 * REACH + 1;

  private static final float FIRST_NULL_RATE = 0.2f;

  private final WordClasses classes;
  private final Table widths;

  /** Event 0 is NULL, and event 1 a jump. */
  private final Table nulls;

  private final Smoothing smoothing;

  Hmm(WordClasses classes, Table widths, Table nulls, Smoothing smoothing) {
    this.classes = classes;
    this.widths = widths;
    this.nulls = nulls;
    this.smoothing = smoothing;
  }

  /** An HMM that has learned nothing, and mildly prefers a step to the next word. */
  static Hmm start(WordClasses classes, Smoothing smoothing) {
    var counts = new double[classes.count() * WIDTHS];
    for (int k = 0; k < counts.length; k++) {
      int jump = k % WIDTHS - REACH;
      counts[k] = Math.abs(jump) == REACH ? 400 : 1000.0 / (2 + Math.abs(jump - 1));
    }
    var rates = new float[2 * classes.count()];
    for (int k = 0; k < rates.length; k++) {
      rates[k] = k % 2 == 0 ? FIRST_NULL_RATE : 1 - FIRST_NULL_RATE;
    }
    return new Hmm(classes, Table.estimate(counts, WIDTHS, 1, 0), new Table(2, rates), smoothing);
  }

  /** The transitions among the positions of one sentence. */
  Transitions transitions(int[] e) {
    var transitions = new Transitions(e.length);
    for (int i = 0; i <= e.length; i++) {
      int context = context(e, i);
      transitions.set(i, widths, context, nulls.probability(context, 0));
    }
    return transitions;
  }

  /** Class 0 stands for the start, so unknown words join class 1. */
  private int context(int[] e, int i) {
    return i == 0 ? 0 : Math.max(1, classes.of(e[i - 1]));
  }

  @Override
  public int countSize() {
    return widths.size() + nulls.size();
  }

  @Override
  public Expectation expect(int[] f, int[] e, float[][] t, @Nullable Counts counts) {
    var lattice = new ForwardBackward(transitions(e), t);
    for (int i = 0; counts != null && i <= e.length; i++) {
      int context = context(e, i);
      float jumps = 0;
      for (int width = 0; width < WIDTHS; width++) {
        counts.add(context * WIDTHS + width, lattice.jumps(i, width));
        jumps += lattice.jumps(i, width);
      }
      counts.add(widths.size() + 2 * context, lattice.nulls(i));
      counts.add(widths.size() + 2 * context + 1, jumps);
    }
    return new Expectation(lattice.posteriors(), lattice.logLikelihood());
  }

  /** Adds the jumps of one given alignment to the counts. */
  void count(int[] e, int[] a, Counts counts) {
    int i = 0;
    for (int k : a) {
      if (k > 0) {
        counts.add(context(e, i) * WIDTHS + Transitions.width(i, k), 1);
        i = k;
      }
    }
    counts.add(context(e, i) * WIDTHS + Transitions.width(i, e.length + 1), 1);
  }

  /** The most probable alignment. */
  public int[] viterbi(int[] e, float[][] t) {
    return Viterbi.path(transitions(e), t);
  }

  @Override
  public Guess guess(int[] f, int[] e, float[][] t) {
    return new Guess(viterbi(e, t), expect(f, e, t, null).posteriors());
  }

  @Override
  public Hmm maximise(Counts counts) {
    double strength = smoothing.strength();
    double flattening = smoothing.flattening();
    return new Hmm(
        classes,
        Table.estimate(counts.slice(0, widths.size()), WIDTHS, strength, flattening),
        smoothing.learnsNulls()
            ? Table.estimate(counts.slice(widths.size(), nulls.size()), 2, strength, flattening)
            : nulls,
        smoothing);
  }

  @Override
  public void write(ModelFile.Output out) {
    classes.write(out);
    widths.write(out);
    nulls.write(out);
  }

  static Hmm read(ModelFile.Input in) {
    var classes = WordClasses.read(in);
    in.require(classes.count() > 1, "an HMM without word classes");
    var widths = Table.read(in, classes.count(), WIDTHS);
    var nulls = Table.read(in, classes.count(), 2);
    return new Hmm(classes, widths, nulls, Smoothing.TEXTBOOK);
  }

  /** How the M-step estimates; see {@link Table#estimate}. */
  record Smoothing(double strength, double flattening, boolean learnsNulls) {
    static final Smoothing TEXTBOOK = new Smoothing(100, 0.2, false);
  }
}
