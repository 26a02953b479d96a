package org.taiyaku.smt.align;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;

/** All of an alignment model but its lexicon, which comes in as a pair's t matrix. Immutable. */
public interface Structure {
  /** The number of counts that {@link #expect} fills. */
  int countSize();

  /** The E-step for one pair, which adds to {@code counts} if there are any. */
  Expectation expect(int[] f, int[] e, float[][] t, @Nullable Counts counts);

  /** The M-step. */
  Structure maximise(Counts counts);

  /** The best alignment that the model can find, with its posteriors. */
  default Guess guess(int[] f, int[] e, float[][] t) {
    return Guess.mostLikely(expect(f, e, t, null).posteriors());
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

  /** One direction's alignment of a pair, and its posteriors. */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Guess(int[] alignment, float[][] posteriors) {
    /** Links each word on its own to its likeliest position. */
    static Guess mostLikely(float[][] posteriors) {
      var a = new int[posteriors.length];
      for (int j = 0; j < a.length; j++) {
        for (int i = 1; i < posteriors[j].length; i++) {
          if (posteriors[j][i] > posteriors[j][a[j]]) {
            a[j] = i;
          }
        }
      }
      return new Guess(a, posteriors);
    }
  }
}
