package org.taiyaku.smt.align.ibm;

import java.util.Arrays;

/** An alignment seen from e: for each position, the words of f that it produces, in order. */
final class Cepts {
  /** Ends a list of words. */
  static final int END = Integer.MAX_VALUE;

  final int[] f;
  final int[] e;
  final int l;
  final int m;

  private final int[] a;
  private final int[] fertility;
  private final int[] positionSum;

  // Linked lists of j. NULL has none, because no model looks at where its words stand.
  private final int[] head;
  private final int[] next;

  Cepts(int[] f, int[] e, int[] alignment) {
    if (alignment.length != f.length) {
      throw new IllegalArgumentException("the alignment needs one position for each word of f");
    }
    this.f = f;
    this.e = e;
    l = e.length;
    m = f.length;
    a = new int[m];
    fertility = new int[l + 1];
    positionSum = new int[l + 1];
    head = new int[l + 1];
    next = new int[m];
    Arrays.fill(head, END);
    fertility[0] = m;
    for (int j = m - 1; j >= 0; j--) {
      move(j, alignment[j]);
    }
  }

  /** Links word j to position i. */
  void move(int j, int i) {
    int old = a[j];
    if (old > 0) {
      if (head[old] == j) {
        head[old] = next[j];
      } else {
        next[lastBefore(j, old)] = next[j];
      }
    }
    if (i > 0) {
      if (head[i] > j) {
        next[j] = head[i];
        head[i] = j;
      } else {
        int before = lastBefore(j, i);
        next[j] = next[before];
        next[before] = j;
      }
    }
    a[j] = i;
    fertility[old]--;
    fertility[i]++;
    positionSum[old] -= j + 1;
    positionSum[i] += j + 1;
  }

  private int lastBefore(int j, int i) {
    int before = head[i];
    while (next[before] < j) {
      before = next[before];
    }
    return before;
  }

  void swap(int j1, int j2) {
    int i1 = a[j1];
    move(j1, a[j2]);
    move(j2, i1);
  }

  int link(int j) {
    return a[j];
  }

  int[] alignment() {
    return a.clone();
  }

  int fertility(int i) {
    return fertility[i];
  }

  /** The first word of cept i, or {@link #END}. */
  int head(int i) {
    return head[i];
  }

  /** The word after j in its cept, or {@link #END}. */
  int next(int j) {
    return next[j];
  }

  /** The ceiling of the mean of a cept's positions, counted from 1; 0 for i = 0. */
  int centre(int i) {
    if (i == 0) {
      return 0;
    }
    return fertility[i] == 1 ? positionSum[i] : (positionSum[i] + fertility[i] - 1) / fertility[i];
  }

  /** The last cept before i, or 0. */
  int previousCept(int i) {
    int previous = i - 1;
    while (previous > 0 && fertility[previous] == 0) {
      previous--;
    }
    return previous;
  }

  /** The first cept after i, or 0. */
  int nextCept(int i) {
    int following = i + 1;
    while (following <= l && fertility[following] == 0) {
      following++;
    }
    return following <= l ? following : 0;
  }
}
