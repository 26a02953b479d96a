package org.taiyaku.smt.align.agreement;

import static org.taiyaku.smt.align.JumpWidths.REACH;
import static org.taiyaku.smt.align.JumpWidths.WIDTHS;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.JumpWidths;
import org.taiyaku.smt.align.SideVocabulary;
import org.taiyaku.smt.align.WordClasses;

/**
 * Word order in one direction of the default aligner. A jump of width w that leaves the word e and
 * produces the word f weighs
 *
 * <pre>P(w | e) · P(w | f) / P(w)</pre>
 *
 * The first factor is He's (2007); the ratio lets an adjective or a particle say where it stands,
 * as Model 4's classes do. Whether NULL produces a word depends on the word before it. Each
 * frequent word is a class of its own, rare and unknown words share class 1, and class 0 is the
 * sentence's edge.
 */
final class Jumps {
  private static final int OWN_CLASS = 20;

  /** In a large corpus a word must also be one in this many, which bounds the classes. */
  private static final int OWN_CLASS_RARITY = 250_000;

  private static final double LEAVING_STRENGTH = 50;
  private static final double ARRIVING_STRENGTH = 100;
  private static final double FLATTENING = 0.05;

  private final WordClasses eClasses;
  private final WordClasses fClasses;
  private final Distributions leaving;

  /** Row 0 is never counted, so it holds P(w). */
  private final Distributions arriving;

  /** Event 0 is NULL, and event 1 a jump. */
  private final Distributions nulls;

  private final float[] ratios;

  /** For each class of e, the sum of P(w | e) over the widths below each. */
  private final float[] cumulative;

  Jumps(
      WordClasses eClasses,
      WordClasses fClasses,
      Distributions leaving,
      Distributions arriving,
      Distributions nulls) {
    this.eClasses = eClasses;
    this.fClasses = fClasses;
    this.leaving = leaving;
    this.arriving = arriving;
    this.nulls = nulls;
    ratios = new float[arriving.size()];
    for (int k = 0; k < ratios.length; k++) {
      ratios[k] = arriving.probability(k) / arriving.probability(k % WIDTHS);
    }
    cumulative = new float[leaving.contexts() * (WIDTHS + 1)];
    for (int k = 0; k < leaving.size(); k++) {
      int at = k + k / WIDTHS;
      cumulative[at + 1] = cumulative[at] + leaving.probability(k);
    }
  }

  static Jumps start(SideVocabulary e, SideVocabulary f) {
    var eClasses = classes(e);
    var fClasses = classes(f);
    return new Jumps(
        eClasses,
        fClasses,
        JumpWidths.firstWidths(eClasses.count()),
        Distributions.uniform(fClasses.count(), WIDTHS),
        firstNulls(fClasses.count()));
  }

  private static WordClasses classes(SideVocabulary side) {
    int tokens = Arrays.stream(side.frequencies()).sum();
    return WordClasses.frequent(side.frequencies(), Math.max(OWN_CLASS, tokens / OWN_CLASS_RARITY));
  }

  private static Distributions firstNulls(int contexts) {
    var rates = new float[2 * contexts];
    for (int k = 0; k < rates.length; k++) {
      rates[k] = k % 2 == 0 ? JumpWidths.NULL_RATE : 1 - JumpWidths.NULL_RATE;
    }
    return new Distributions(2, rates);
  }

  /** The class of position i. */
  int eClass(int[] e, int i) {
    return i == 0 ? 0 : Math.max(1, eClasses.of(e[i - 1]));
  }

  /** The class of word j, which may lie just outside the sentence. */
  int fClass(int[] f, int j) {
    return j < 0 || j == f.length ? 0 : Math.max(1, fClasses.of(f[j]));
  }

  float weight(int eClass, int fClass, int width) {
    return leaving.probability(eClass * WIDTHS + width) * ratios[fClass * WIDTHS + width];
  }

  /** The sum of P(w | e) over the widths that lead from i to a position from 1 to l + 1. */
  float within(int eClass, int i, int l) {
    int row = eClass * (WIDTHS + 1);
    return cumulative[row + Math.min(WIDTHS, REACH + l + 2 - i)]
        - cumulative[row + Math.max(0, REACH + 1 - i)];
  }

  float nullRate(int previousFClass) {
    return nulls.probability(previousFClass, 0);
  }

  int countSize() {
    return leaving.size() + arriving.size() + nulls.size();
  }

  void countJump(int eClass, int fClass, int width, float count, ExpectedCounts counts) {
    counts.add(eClass * WIDTHS + width, count);
    if (fClass > 0) {
      counts.add(leaving.size() + fClass * WIDTHS + width, count);
    }
  }

  void countWord(int previousFClass, float linked, ExpectedCounts counts) {
    int index = leaving.size() + arriving.size() + 2 * previousFClass;
    counts.add(index, Math.max(0, 1 - linked));
    counts.add(index + 1, linked);
  }

  Jumps maximise(ExpectedCounts counts) {
    double[] left = counts.slice(0, leaving.size());
    double[] arrived = counts.slice(left.length, arriving.size());
    double[] words = counts.slice(left.length + arrived.length, nulls.size());
    return new Jumps(
        eClasses,
        fClasses,
        Distributions.estimate(left, WIDTHS, LEAVING_STRENGTH, FLATTENING),
        Distributions.estimate(arrived, WIDTHS, ARRIVING_STRENGTH, FLATTENING),
        Distributions.estimate(words, 2, LEAVING_STRENGTH, FLATTENING));
  }

  void write(ModelFile.Output out) {
    eClasses.write(out);
    fClasses.write(out);
    leaving.write(out);
    arriving.write(out);
    nulls.write(out);
  }

  static Jumps read(ModelFile.Input in) {
    var eClasses = WordClasses.read(in);
    var fClasses = WordClasses.read(in);
    return new Jumps(
        eClasses,
        fClasses,
        Distributions.read(in, eClasses.count(), WIDTHS, JumpWidths.LEAST),
        Distributions.read(in, fClasses.count(), WIDTHS, JumpWidths.LEAST),
        Distributions.read(in, fClasses.count(), 2, JumpWidths.LEAST));
  }
}
