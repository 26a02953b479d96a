package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;

/**
 * Model 3's distortion: Π_i φ_i! · Π_j d(j | a_j, l, m) over the words that are not NULL's. A full
 * table for each l and m would be too sparse, so d is tied by the distance of j from the diagonal
 * and normalised over the m positions.
 */
final class AbsoluteDistortion implements Distortion.Local {
  static final int REACH = 50;
  static final int EVENTS = 2 * REACH + 1;

  private final Distributions offsets;

  /** Entry k sums the offsets below k − REACH. The two tails count whole, wherever they end. */
  private final double[] cumulative = new double[EVENTS + 1];

  AbsoluteDistortion(Distributions offsets) {
    this.offsets = offsets;
    for (int event = 0; event < EVENTS; event++) {
      cumulative[event + 1] = cumulative[event] + offsets.probability(0, event);
    }
  }

  static AbsoluteDistortion start() {
    return new AbsoluteDistortion(Distributions.uniform(1, EVENTS));
  }

  /** The j that lies opposite the middle of word i. */
  private static int diagonal(Cepts cepts, int i) {
    return (2 * i - 1) * cepts.m / (2 * cepts.l);
  }

  private double logCept(Cepts cepts, int i) {
    int phi = cepts.fertility(i);
    if (i == 0 || phi == 0) {
      return 0;
    }
    int diagonal = diagonal(cepts, i);
    double within =
        cumulative[Math.min(EVENTS, REACH + cepts.m - diagonal)]
            - cumulative[Math.max(0, REACH - diagonal)];
    double sum = Fertility.logFactorial(phi) - phi * Math.log(within);
    for (int j = cepts.head(i); j != Cepts.END; j = cepts.next(j)) {
      sum += offsets.logOfOffset(0, j - diagonal);
    }
    return sum;
  }

  @Override
  public double log(Cepts cepts) {
    double sum = 0;
    for (int i = 1; i <= cepts.l; i++) {
      sum += logCept(cepts, i);
    }
    return sum;
  }

  @Override
  public double logAround(Cepts cepts, int i1, int i2) {
    return logCept(cepts, i1) + logCept(cepts, i2);
  }

  @Override
  public int countSize() {
    return EVENTS;
  }

  @Override
  public void count(Cepts cepts, double weight, ExpectedCounts counts, int offset) {
    for (int j = 0; j < cepts.m; j++) {
      if (cepts.link(j) > 0) {
        counts.add(offset + offsets.indexOfOffset(0, j - diagonal(cepts, cepts.link(j))), weight);
      }
    }
  }

  @Override
  public AbsoluteDistortion maximise(ExpectedCounts counts, int offset) {
    return new AbsoluteDistortion(
        Distributions.estimate(counts.slice(offset, EVENTS), EVENTS, 1, 0.2));
  }

  @Override
  public void write(ModelFile.Output out) {
    offsets.write(out);
  }

  static AbsoluteDistortion read(ModelFile.Input in) {
    return new AbsoluteDistortion(Distributions.read(in, 1, EVENTS));
  }
}
