package org.taiyaku.smt.align.agreement;

/**
 * The links that one pair might have: a handful for each word, so that the HMMs' work grows with
 * the pair's length and not with its square. Both directions share them.
 */
final class Candidates {
  /** A link is a candidate if its two Model 1 posteriors sum to about this much. */
  private static final float PLAUSIBLE = 0.02f;

  private static final int MOST_PER_WORD = 5;
  private static final float MOST_RIVALS = 6;

  /** Scores that agree down to this bit, which is to one part in 2,000, are tied. */
  private static final int COARSEST_BIT = 1 << 12;

  /** Words from 0, in order of source and then of target. */
  final short[] source;

  final short[] target;

  /** t(target | source), t(source | target) and NULL's probabilities. */
  final Emissions forward;

  final Emissions reverse;

  Candidates(short[] source, short[] target, float[] sourceNull, float[] targetNull) {
    this.source = source;
    this.target = target;
    forward = new Emissions(target, source, targetNull, sourceNull.length);
    reverse = new Emissions(source, target, sourceNull, targetNull.length);
  }

  /** Picks the links that the lexicon alone finds plausible in either direction. */
  static Candidates select(Matrices t) {
    int m = t.sourceNull.length;
    int l = t.targetNull.length;
    float[] scores = scores(t, m, l);
    var cells = new int[scores.length];
    int count = 0;
    for (int cell = 0; cell < scores.length; cell++) {
      cells[count] = cell;
      count += exceeds(scores[cell], PLAUSIBLE);
    }
    count = keepBest(cells, count, MOST_PER_WORD * (m + l), scores);
    var source = new short[count];
    var target = new short[count];
    for (int c = 0, j = 0; c < count; c++) {
      while (cells[c] >= (j + 1) * l) {
        j++;
      }
      source[c] = (short) j;
      target[c] = (short) (cells[c] - j * l);
    }
    var chosen = new Candidates(source, target, t.sourceNull, t.targetNull);
    for (int c = 0; c < count; c++) {
      chosen.forward.t[c] = t.forward[cells[c]];
      chosen.reverse.t[c] = t.reverse[cells[c]];
    }
    return chosen;
  }

  private static float[] scores(Matrices t, int m, int l) {
    float[] columnScales = t.targetNull.clone();
    var columnPeaks = new int[l];
    var rowScales = new float[m];
    for (int j = 0; j < m; j++) {
      float sum = t.sourceNull[j];
      // Positive floats rank as their bits do, and the maximum of ints needs no branch.
      int peak = 0;
      for (int i = 0; i < l; i++) {
        columnScales[i] += t.forward[j * l + i];
        columnPeaks[i] = Math.max(columnPeaks[i], Float.floatToRawIntBits(t.forward[j * l + i]));
        sum += t.reverse[j * l + i];
        peak = Math.max(peak, Float.floatToRawIntBits(t.reverse[j * l + i]));
      }
      rowScales[j] = scale(sum, peak);
    }
    for (int i = 0; i < l; i++) {
      columnScales[i] = scale(columnScales[i], columnPeaks[i]);
    }
    var scores = new float[m * l];
    float step = 1f / l;
    for (int j = 0; j < m; j++) {
      float offset = (j + 0.5f) / m - step / 2;
      for (int i = 0; i < l; i++, offset -= step) {
        float sum = t.forward[j * l + i] * columnScales[i] + t.reverse[j * l + i] * rowScales[j];
        // The diagonal settles ties, as among unknown or repeated words.
        scores[j * l + i] = sum * (1.25f - Math.abs(offset));
      }
    }
    return scores;
  }

  /** Normalises a word's links, but so that one with many equal rivals is not left without any. */
  private static float scale(float sum, int peakBits) {
    return 1 / Math.min(sum, MOST_RIVALS * Float.intBitsToFloat(peakBits));
  }

  /**
   * 1 if the value is over the limit, else 0, without a branch that would often be mispredicted.
   */
  static int exceeds(float value, float limit) {
    return Float.floatToRawIntBits(limit - value) >>> 31;
  }

  /** Keeps at most {@code most} of some rising items, by their scores, and says how many. */
  static int keepBest(int[] items, int count, int most, float[] scores) {
    if (count <= most) {
      return count;
    }
    // Positive floats rank as their bits do, so halving finds the last score that may stay.
    var keys = new int[count];
    for (int k = 0; k < count; k++) {
      keys[k] = Float.floatToRawIntBits(scores[items[k]]);
    }
    int cut = 0;
    for (int bit = 1 << 30; bit >= COARSEST_BIT; bit >>= 1) {
      cut += countFrom(keys, cut + bit) >= most ? bit : 0;
    }
    int ties = most - countFrom(keys, cut + COARSEST_BIT);
    int kept = 0;
    for (int k = 0; k < count; k++) {
      if (keys[k] >= cut + COARSEST_BIT || (keys[k] >= cut && ties-- > 0)) {
        items[kept++] = items[k];
      }
    }
    return kept;
  }

  private static int countFrom(int[] keys, int least) {
    int count = 0;
    for (int key : keys) {
      count += (least - 1 - key) >>> 31;
    }
    return count;
  }
}
