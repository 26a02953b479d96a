package org.taiyaku.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a command of the command line, and then prints its CPU time and its largest live heap to
 * standard error. The heap is sampled by a full collection every half second of CPU time, whose
 * cost is left out of the total.
 */
public final class HeapUse {
  private static final long BETWEEN_SAMPLES = 500_000_000;

  private final AtomicLong peak = new AtomicLong();
  private final AtomicLong sampling = new AtomicLong();

  private HeapUse() {}

  /** Takes the command line's own arguments. Its jar must be on the class path. */
  public static void main(String[] args) throws ReflectiveOperationException {
    var use = new HeapUse();
    var sampler = new Thread(use::sample);
    sampler.setDaemon(true);
    sampler.start();
    Runtime.getRuntime().addShutdownHook(new Thread(use::print));
    Class.forName("org.taiyaku.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
  }

  private static long cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private void sample() {
    for (long last = 0; ; LockSupport.parkNanos(BETWEEN_SAMPLES / 10)) {
      long now = cpuTime();
      if (now - last >= BETWEEN_SAMPLES) {
        System.gc();
        long live =
            ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        peak.accumulateAndGet(live, Math::max);
        last = cpuTime();
        sampling.addAndGet(last - now);
      }
    }
  }

  private void print() {
    System.err.printf(
        Locale.ROOT,
        "%.1f CPU seconds, live heap at most %.1f MB%n",
        (cpuTime() - sampling.get()) / 1e9,
        peak.get() / 1e6);
  }
}
