package org.taiyaku.smt.align.ibm;

import static org.taiyaku.smt.align.JumpWidths.WIDTHS;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.JumpWidths;
import org.taiyaku.smt.align.OneWayLinks;
import org.taiyaku.smt.align.WordClasses;

/**
 * The HMM of Vogel et al. (1996), with NULL states that remember the last real position (Och and
 * Ney 2003). A path starts at position 0 and ends with a jump to l + 1. The width of a jump depends
 * on the class of the word that the path leaves.
 */
public final class Hmm implements AlignmentModel {
  private static final double STRENGTH = 100;
  private static final double FLATTENING = 0.2;

  private final WordClasses classes;
  private final Distributions widths;

  private final float nullRate;

  Hmm(WordClasses classes, Distributions widths, float nullRate) {
    this.classes = classes;
    this.widths = widths;
    this.nullRate = nullRate;
  }

  /** An HMM that has learned nothing. */
  static Hmm start(WordClasses classes) {
    return new Hmm(classes, JumpWidths.firstWidths(classes.count()), JumpWidths.NULL_RATE);
  }

  /** The transitions among the positions of one sentence. */
  Transitions transitions(int[] e) {
    var transitions = new Transitions(e.length, nullRate);
    for (int i = 0; i <= e.length; i++) {
      transitions.set(i, widths, context(e, i));
    }
    return transitions;
  }

  /** Class 0 stands for the start, so unknown words join class 1. */
  private int context(int[] e, int i) {
    return i == 0 ? 0 : Math.max(1, classes.of(e[i - 1]));
  }

  @Override
  public int countSize() {
    return widths.size();
  }

  @Override
  public Expectation expect(int[] f, int[] e, float[][] t, @Nullable ExpectedCounts counts) {
    var lattice = new ForwardBackward(transitions(e), t);
    for (int i = 0; counts != null && i <= e.length; i++) {
      int context = context(e, i);

      for (int width = 0; width < WIDTHS; width++) {
        counts.add(context * WIDTHS + width, lattice.jumps(i, width));
      }
    }
    return new Expectation(lattice.posteriors(), lattice.logLikelihood());
  }

  /** Adds the jumps of one given alignment to the counts. */
  void count(int[] e, int[] a, ExpectedCounts counts) {
    int i = 0;
    for (int k : a) {
      if (k > 0) {
        counts.add(context(e, i) * WIDTHS + JumpWidths.width(i, k), 1);
        i = k;
      }
    }
    counts.add(context(e, i) * WIDTHS + JumpWidths.width(i, e.length + 1), 1);
  }

  /** The most probable alignment. */
  public int[] viterbi(int[] e, float[][] t) {
    return Viterbi.path(transitions(e), t);
  }

  @Override
  public OneWayLinks guess(int[] f, int[] e, float[][] t) {
    return new OneWayLinks(viterbi(e, t), expect(f, e, t, null).posteriors());
  }

  @Override
  public Hmm maximise(ExpectedCounts counts) {
    double[] jumps = counts.slice(0, widths.size());
    return new Hmm(classes, Distributions.estimate(jumps, WIDTHS, STRENGTH, FLATTENING), nullRate);
  }

  @Override
  public void write(ModelFile.Output out) {
    classes.write(out);
    widths.write(out);
    out.writeDouble(nullRate);
  }

  static Hmm read(ModelFile.Input in) {
    var classes = WordClasses.read(in);
    var widths = Distributions.read(in, classes.count(), WIDTHS, JumpWidths.LEAST);
    double nullRate = in.readDouble();
    in.require(nullRate > 1e-6 && nullRate < 1 - 1e-6, "an impossible rate of NULL");
    return new Hmm(classes, widths, (float) nullRate);
  }
}
