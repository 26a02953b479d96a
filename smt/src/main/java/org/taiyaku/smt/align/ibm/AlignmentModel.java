package org.taiyaku.smt.align.ibm;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.OneWayLinks;

/** All of an alignment model but its lexicon, which comes in as a pair's t matrix. Immutable. */
public interface AlignmentModel {
  /** The number of counts that {@link #expect} fills. */
  int countSize();

  /** The E-step for one pair, which adds to {@code counts} if there are any. */
  Expectation expect(int[] f, int[] e, float[][] t, @Nullable ExpectedCounts counts);

  /** The M-step. */
  AlignmentModel maximise(ExpectedCounts counts);

  /** The best alignment that the model can find, with its posteriors. */
  default OneWayLinks guess(int[] f, int[] e, float[][] t) {
    return OneWayLinks.mostLikely(expect(f, e, t, null).posteriors());
  }

  /** Writes the parameters. */
  void write(ModelFile.Output out);

  /**
   * What an E-step finds for one pair.
   *
   * @param posteriors P(a_j = i | f, e)
   * @param logLikelihood log P(f | e), summed over the alignments that the model looked at
   */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Expectation(float[][] posteriors, double logLikelihood) {}
}
