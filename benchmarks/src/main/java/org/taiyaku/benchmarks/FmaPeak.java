package org.taiyaku.benchmarks;

import java.util.Locale;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Prints one core's peak GFLOP/s: ten independent chains of multiply-adds, all in registers. */
public final class FmaPeak {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int CHAINS = 10;
  private static final int ROUNDS = 2000;
  private static final int CALLS = 100;
  private static final long NANOSECONDS = 4_000_000_000L;

  private FmaPeak() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    long best = Long.MAX_VALUE;
    float seed = 1;
    for (long end = System.nanoTime() + NANOSECONDS; System.nanoTime() < end; ) {
      long start = System.nanoTime();
      for (int call = 0; call < CALLS; call++) {
        seed = chains(seed) % 1;
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    if (Float.isNaN(seed)) {
      throw new IllegalStateException("the chains overflowed");
    }
    System.out.printf(
        Locale.ROOT, "%.1f%n", 2.0 * SPECIES.length() * CHAINS * ROUNDS * CALLS / (double) best);
  }

  private static float chains(float seed) {
    var x = FloatVector.broadcast(SPECIES, 0.5f);
    var a = FloatVector.broadcast(SPECIES, seed);
    var b = a.add(1);
    var c = a.add(2);
    var d = a.add(3);
    var e = a.add(4);
    var f = a.add(5);
    var g = a.add(6);
    var h = a.add(7);
    var i = a.add(8);
    var j = a.add(9);
    for (int round = 0; round < ROUNDS; round++) {
      a = x.fma(x, a);
      b = x.fma(x, b);
      c = x.fma(x, c);
      d = x.fma(x, d);
      e = x.fma(x, e);
      f = x.fma(x, f);
      g = x.fma(x, g);
      h = x.fma(x, h);
      i = x.fma(x, i);
      j = x.fma(x, j);
    }
    return a.add(b)
        .add(c)
        .add(d)
        .add(e)
        .add(f)
        .add(g)
        .add(h)
        .add(i)
        .add(j)
        .reduceLanes(VectorOperators.ADD);
  }
}
