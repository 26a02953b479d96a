package org.taiyaku.smt.align;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Expected counts in fixed point. Integer sums are the same in any order, so neither the number of
 * threads nor the way a corpus is sharded can change them.
 */
public final class ExpectedCounts {
  static final double UNIT = 1 << 28;

  private final AtomicLongArray sums;
  private final boolean shared;

  /** Zero counts for one thread. */
  public ExpectedCounts(int size) {
    this(size, false);
  }

  /** Zero counts, to which several threads may add at once if they are {@code shared}. */
  public ExpectedCounts(int size, boolean shared) {
    this.sums = new AtomicLongArray(size);
    this.shared = shared;
  }

  int size() {
    return sums.length();
  }

  public void add(int index, double count) {
    long units = (long) (count * UNIT);
    if (shared) {
      sums.getAndAdd(index, units);
    } else {
      sums.setPlain(index, sums.getPlain(index) + units);
    }
  }

  void addAll(ExpectedCounts shard) {
    for (int index = 0; index < size(); index++) {
      sums.getAndAdd(index, shard.sums.getPlain(index));
    }
  }

  /** Takes one count. */
  public interface Visitor {
    void visit(int index, double count);
  }

  /** Visits the counts that are not zero. */
  public void forEach(Visitor visitor) {
    for (int index = 0; index < size(); index++) {
      if (sums.getPlain(index) != 0) {
        visitor.visit(index, get(index));
      }
    }
  }

  public double get(int index) {
    return sums.getPlain(index) / UNIT;
  }

  public void clear() {
    for (int index = 0; index < size(); index++) {
      sums.setPlain(index, 0);
    }
  }

  public double[] slice(int from, int length) {
    var values = new double[length];
    for (int index = 0; index < length; index++) {
      values[index] = get(from + index);
    }
    return values;
  }
}
