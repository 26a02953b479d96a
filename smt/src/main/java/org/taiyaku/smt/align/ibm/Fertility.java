package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;

/** How many words each word of e produces, n(φ | e), and how many NULL produces, through p1. */
final class Fertility {
  static final int EVENTS = 10;

  private static final double STRENGTH = 16;

  /**
   * NULL's words pay for no position while all others pay for a deficient one, so plain EM would
   * hand NULL ever more words (Och and Ney 2003).
   */
  private static final double MAX_P1 = 0.02;

  private static final double[] LOG_FACTORIALS = new double[Sentence.MAX_WORDS + 1];

  static {
    for (int n = 1; n < LOG_FACTORIALS.length; n++) {
      LOG_FACTORIALS[n] = LOG_FACTORIALS[n - 1] + StrictMath.log(n);
    }
  }

  /** Row 0 is never counted, so it holds the pooled distribution and serves unknown words. */
  private final Distributions table;

  private final double p1;
  private final double logP0;
  private final double logP1;

  Fertility(Distributions table, double p1) {
    this.table = table;
    this.p1 = p1;
    logP0 = StrictMath.log(1 - p1);
    logP1 = StrictMath.log(p1);
  }

  static Fertility start(int eWords) {
    return new Fertility(Distributions.uniform(eWords, EVENTS), MAX_P1);
  }

  static double logFactorial(int n) {
    return n < LOG_FACTORIALS.length
        ? LOG_FACTORIALS[n]
        : (n + 0.5) * Math.log(n) - n + 0.5 * Math.log(2 * Math.PI) + 1.0 / (12.0 * n);
  }

  double p1() {
    return p1;
  }

  float log(int phi, int e) {
    return table.logOfCount(e > 0 && e * (long) EVENTS < table.size() ? e : 0, phi);
  }

  /** log [C(m − φ0, φ0) · p0^(m − 2φ0) · p1^φ0]. */
  double logNull(int phi0, int m) {
    if (2 * phi0 > m) {
      return Double.NEGATIVE_INFINITY;
    }
    double choices = logFactorial(m - phi0) - logFactorial(phi0) - logFactorial(m - 2 * phi0);
    return choices + (m - 2 * phi0) * logP0 + phi0 * logP1;
  }

  /** The factor for position i if it had the fertility {@code phi}. */
  double log(Cepts cepts, int i, int phi) {
    return i == 0 ? logNull(phi, cepts.m) : log(phi, cepts.e[i - 1]);
  }

  double log(Cepts cepts) {
    double sum = 0;
    for (int i = 0; i <= cepts.l; i++) {
      sum += log(cepts, i, cepts.fertility(i));
    }
    return sum;
  }

  int countSize() {
    return table.size() + 2;
  }

  void count(Cepts cepts, double weight, ExpectedCounts counts) {
    for (int i = 1; i <= cepts.l; i++) {
      counts.add(table.indexOfCount(cepts.e[i - 1], cepts.fertility(i)), weight);
    }
    counts.add(table.size(), weight * cepts.fertility(0));
    counts.add(table.size() + 1, weight * (cepts.m - cepts.fertility(0)));
  }

  Fertility maximise(ExpectedCounts counts) {
    return maximise(counts, MAX_P1);
  }

  Fertility maximise(ExpectedCounts counts, double maxP1) {
    double rate = (counts.get(table.size()) + 1) / (counts.get(table.size() + 1) + 2);
    return new Fertility(
        Distributions.estimate(counts.slice(0, table.size()), EVENTS, STRENGTH, 1e-5),
        Math.min(maxP1, rate));
  }

  void write(ModelFile.Output out) {
    table.write(out);
    out.writeDouble(p1);
  }

  static Fertility read(ModelFile.Input in, int eWords) {
    var table = Distributions.read(in, eWords, EVENTS);
    double p1 = in.readDouble();
    in.require(p1 > 0 && p1 < 1, "an impossible p1");
    return new Fertility(table, p1);
  }
}
