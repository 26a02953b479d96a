package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.ExpectedCounts;

/** Where the words of each cept go: the factor in which Models 3, 4 and 5 differ. Immutable. */
interface Distortion {
  /** The factor's logarithm for a whole alignment. */
  double log(Cepts cepts);

  int countSize();

  /** Adds the alignment's events to the counts from {@code offset} on. */
  void count(Cepts cepts, double weight, ExpectedCounts counts, int offset);

  Distortion maximise(ExpectedCounts counts, int offset);

  void write(ModelFile.Output out);

  /** A distortion in which a change to two cepts alters only a few terms. */
  interface Local extends Distortion {
    /** The terms that can change when words pass between positions i1 and i2, which differ. */
    double logAround(Cepts cepts, int i1, int i2);

    @Override
    Local maximise(ExpectedCounts counts, int offset);
  }
}
