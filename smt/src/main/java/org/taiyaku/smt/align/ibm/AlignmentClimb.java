package org.taiyaku.smt.align.ibm;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.smt.align.LexicalTable;

/**
 * One pair's alignment under Model 3 or 4, to be changed a move or a swap at a time. Each change is
 * scored from the few terms that it touches. A climb belongs to one thread.
 */
public final class AlignmentClimb {
  /** The search skips a change that loses this much in t and n, as distortion seldom repays it. */
  private static final double HOPELESS = -9;

  /** Neighbours with a lower gain are too unlikely to be worth counting. */
  private static final double FAINT = -7;

  /** A smaller gain may be rounding, on which a climb could circle. */
  private static final double LEAST_GAIN = 1e-6;

  private static final int LARGEST_TO_SWAP = 16;

  private static final float LOG_FLOOR = (float) Math.log(LexicalTable.FLOOR);

  final Cepts cepts;
  private final Fertility fertility;
  private final Distortion.Local distortion;
  private final float[][] logT;

  /** What each position's fertility term gains from one more word. */
  private final double[] growth;

  private final List<Change> neighbours = new ArrayList<>();

  AlignmentClimb(Cepts cepts, float[][] t, Fertility fertility, Distortion.Local distortion) {
    this.cepts = cepts;
    this.fertility = fertility;
    this.distortion = distortion;
    logT = new float[cepts.m][];
    for (int j = 0; j < cepts.m; j++) {
      logT[j] = new float[cepts.l + 1];
      for (int i = 0; i <= cepts.l; i++) {
        logT[j][i] = t[j][i] == LexicalTable.FLOOR ? LOG_FLOOR : (float) Math.log(t[j][i]);
      }
    }
    growth = new double[cepts.l + 1];
    for (int i = 0; i <= cepts.l; i++) {
      growth[i] = fertilityGain(i, 1);
    }
  }

  /** The alignment as it stands, in a new array. */
  public int[] alignment() {
    return cepts.alignment();
  }

  /** log P(f, a | e), computed in full. */
  public double score() {
    return scoreWith(distortion);
  }

  double scoreWith(Distortion placement) {
    double sum = fertility.log(cepts) + placement.log(cepts);
    for (int j = 0; j < cepts.m; j++) {
      sum += logT[j][cepts.link(j)];
    }
    return sum;
  }

  /** What the score of a feasible alignment would gain from linking word j to position i. */
  public double moveGain(int j, int i) {
    int old = cepts.link(j);
    if (i == old) {
      return 0;
    }
    double gain = (double) logT[j][i] - logT[j][old] + growth[i] + fertilityGain(old, -1);
    gain -= distortion.logAround(cepts, old, i);
    cepts.move(j, i);
    gain += distortion.logAround(cepts, old, i);
    cepts.move(j, old);
    return gain;
  }

  /** What the score would gain from exchanging the links of two words. */
  public double swapGain(int j1, int j2) {
    int i1 = cepts.link(j1);
    int i2 = cepts.link(j2);
    if (i1 == i2) {
      return 0;
    }
    double gain = lexicalSwapGain(j1, j2) - distortion.logAround(cepts, i1, i2);
    cepts.swap(j1, j2);
    gain += distortion.logAround(cepts, i1, i2);
    cepts.swap(j1, j2);
    return gain;
  }

  private double lexicalSwapGain(int j1, int j2) {
    int i1 = cepts.link(j1);
    int i2 = cepts.link(j2);
    return (double) logT[j1][i2] + logT[j2][i1] - logT[j1][i1] - logT[j2][i2];
  }

  private double fertilityGain(int i, int change) {
    int phi = cepts.fertility(i);
    return fertility.log(cepts, i, phi + change) - fertility.log(cepts, i, phi);
  }

  /** Links word j to position i. */
  public void move(int j, int i) {
    int old = cepts.link(j);
    cepts.move(j, i);
    growth[old] = fertilityGain(old, 1);
    growth[i] = fertilityGain(i, 1);
  }

  /** Exchanges the links of two words. */
  public void swap(int j1, int j2) {
    cepts.swap(j1, j2);
  }

  /** Takes from NULL the words that lose least by it, until 2 φ0 ≤ m. */
  private void makeFeasible() {
    while (cepts.l > 0 && 2 * cepts.fertility(0) > cepts.m) {
      var best = new Change(0, 0, false, Double.NEGATIVE_INFINITY);
      for (int j = 0; j < cepts.m; j++) {
        for (int i = 1; cepts.link(j) == 0 && i <= cepts.l; i++) {
          double gain = logT[j][i] - logT[j][0] + growth[i];
          if (gain > best.gain) {
            best = new Change(j, i, false, gain);
          }
        }
      }
      apply(best);
    }
  }

  /**
   * Makes the alignment feasible, then gives each word in turn its best change until none gains.
   */
  public void toLocalOptimum() {
    makeFeasible();
    // Once m words in a row have nothing better, their changes are the optimum's neighbourhood.
    neighbours.clear();
    for (int j = 0, settled = 0; settled < cepts.m; j = (j + 1) % cepts.m) {
      int first = neighbours.size();
      listChanges(j);
      int best = -1;
      for (int k = first; k < neighbours.size(); k++) {
        if (neighbours.get(k).gain > (best < 0 ? LEAST_GAIN : neighbours.get(best).gain)) {
          best = k;
        }
      }
      if (best < 0) {
        settled++;
      } else {
        apply(neighbours.get(best));
        neighbours.clear();
        settled = 0;
      }
    }
  }

  /** The likelier moves and swaps from the optimum that the last climb reached. */
  List<Change> neighbours() {
    return neighbours;
  }

  /** The likelier moves and swaps from the alignment as it stands. */
  List<Change> listNeighbours() {
    neighbours.clear();
    for (int j = 0; j < cepts.m; j++) {
      listChanges(j);
    }
    return neighbours;
  }

  private void listChanges(int j) {
    int old = cepts.link(j);
    double leaving = fertilityGain(old, -1) - logT[j][old];
    for (int i = 0; i <= cepts.l; i++) {
      if (i != old && leaving + logT[j][i] + growth[i] > HOPELESS) {
        list(j, i, false, moveGain(j, i));
      }
    }
    for (int other = j + 1; swaps(old) && other < cepts.m; other++) {
      if (cepts.link(other) != old
          && lexicalSwapGain(j, other) > HOPELESS
          && swaps(cepts.link(other))) {
        list(j, other, true, swapGain(j, other));
      }
    }
  }

  /** Scoring walks a cept, so a huge one, as in a lopsided pair, changes by moves alone. */
  private boolean swaps(int i) {
    return i == 0 || cepts.fertility(i) <= LARGEST_TO_SWAP;
  }

  private void list(int j, int to, boolean isSwap, double gain) {
    if (gain > FAINT) {
      neighbours.add(new Change(j, to, isSwap, gain));
    }
  }

  /** Makes a change, and returns the change that undoes it. */
  Change apply(Change change) {
    if (change.isSwap) {
      swap(change.j, change.to);
      return new Change(change.j, change.to, true, -change.gain);
    }
    int old = cepts.link(change.j);
    move(change.j, change.to);
    return new Change(change.j, old, false, -change.gain);
  }

  /**
   * A move of word j to position {@code to}, or a swap of its link with that of word {@code to}.
   */
  record Change(int j, int to, boolean isSwap, double gain) {}
}
