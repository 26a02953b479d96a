package org.taiyaku.rerank.detect;

import java.util.Arrays;
import org.taiyaku.rerank.counts.Seam;

/**
 * A pair in numbers: a row for each source word, one for each {@link Seam}, and one for the whole.
 *
 * @param content which source words are content words
 */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
record PairFeatures(float[][] words, float[][] seams, float[] segment, boolean[] content) {
  static float log(float x) {
    return (float) Math.log(x);
  }

  /** Linear near zero and logarithmic beyond, so that a long tail does not drown the rest. */
  static float squash(float x) {
    return Math.copySign(log(1 + Math.abs(x) / 3), x);
  }

  static float flag(boolean condition) {
    return condition ? 1 : 0;
  }

  /** The value at a position, or 0 outside the sentence. */
  static float at(float[] values, int position) {
    return position >= 0 && position < values.length ? values[position] : 0;
  }

  static float sum(float[] values) {
    float sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum;
  }

  /** The largest values, in falling order, with {@code floor} for any that are lower or lacking. */
  static float[] largest(float[] values, int count, float floor) {
    var top = new float[count];
    Arrays.fill(top, floor);
    for (float value : values) {
      float rest = value;
      for (int k = 0; k < count; k++) {
        float kept = Math.max(rest, top[k]);
        rest = Math.min(rest, top[k]);
        top[k] = kept;
      }
    }
    return top;
  }

  static float[] concat(float[] first, float... second) {
    float[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
