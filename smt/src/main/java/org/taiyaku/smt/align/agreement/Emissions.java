package org.taiyaku.smt.align.agreement;

import java.util.Arrays;
import org.taiyaku.smt.align.OneWayLinks;

/** A pair's candidate links as one direction sees them: grouped by the word j that they produce. */
final class Emissions {
  /** In nats for each other word, up to a limit that keeps the products from underflowing. */
  private static final float REUSE_COST = 2;

  private static final float MOST_REUSE = 8;

  private final int l;
  private final int m;

  /** For each candidate, the word of f and the word of e, both from 0. */
  final short[] produced;

  final short[] producer;

  /** For each candidate, t(f | e). */
  final float[] t;

  /** For each j, t(f | NULL). */
  final float[] ofNull;

  /** Word j's candidates are {@code order[starts[j]]} up to {@code order[starts[j + 1]]}. */
  final int[] starts;

  final int[] order;

  Emissions(short[] produced, short[] producer, float[] ofNull, int l) {
    this.l = l;
    this.m = ofNull.length;
    this.produced = produced;
    this.producer = producer;
    this.ofNull = ofNull;
    t = new float[produced.length];
    starts = new int[m + 2];
    for (short j : produced) {
      starts[j + 2]++;
    }
    for (int j = 2; j < starts.length; j++) {
      starts[j] += starts[j - 1];
    }
    order = new int[produced.length];
    for (int c = 0; c < produced.length; c++) {
      order[starts[produced[c] + 1]++] = c;
    }
  }

  /** Each candidate's posterior under Model 1. */
  float[] model1() {
    float[] sums = ofNull.clone();
    for (int c = 0; c < t.length; c++) {
      sums[produced[c]] += t[c];
    }
    var posteriors = new float[t.length];
    for (int c = 0; c < t.length; c++) {
      posteriors[c] = t[c] / sums[produced[c]];
    }
    return posteriors;
  }

  /**
   * The lexical probabilities, each lowered by how many other words its producer already makes. A
   * neighbouring word is free, since that is how one word becomes a phrase.
   */
  float[] chargedForReuse(float[] posteriors) {
    var made = new float[l];
    float[] free = posteriors.clone();
    var latest = new int[l];
    Arrays.fill(latest, -1);
    for (int c : order) {
      int before = latest[producer[c]];
      if (before >= 0 && produced[before] + 1 == produced[c]) {
        free[c] += posteriors[before];
        free[before] += posteriors[c];
      }
      latest[producer[c]] = c;
      made[producer[c]] += posteriors[c];
    }
    var charged = new float[t.length];
    for (int c = 0; c < t.length; c++) {
      float reuse = Math.min(made[producer[c]] - free[c], MOST_REUSE);
      charged[c] = reuse < 1e-3f ? t[c] : t[c] * (float) Math.exp(-REUSE_COST * reuse);
    }
    return charged;
  }

  /** Spreads the candidates' posteriors into a matrix, and links each word to its likeliest. */
  OneWayLinks guess(float[] posteriors) {
    var matrix = new float[m][];
    var a = new int[m];
    for (int j = 0; j < m; j++) {
      var row = new float[l + 1];
      float rest = 1;
      for (int k = starts[j]; k < starts[j + 1]; k++) {
        int i = producer[order[k]] + 1;
        row[i] = posteriors[order[k]];
        rest -= row[i];
        a[j] = row[i] > row[a[j]] ? i : a[j];
      }
      row[0] = Math.max(0, rest);
      a[j] = row[a[j]] > row[0] ? a[j] : 0;
      matrix[j] = row;
    }
    return new OneWayLinks(a, matrix);
  }
}
