package org.taiyaku.smt.align;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.taiyaku.core.Workers;

/** Shares one pass over pairs or words among threads, with progress and cancellation. */
public final class CorpusPass {
  private static final int CHUNK = 64;

  private CorpusPass() {}

  /** Visits items 0 to {@code items - 1}, each thread with a visitor of its own. */
  public static void run(String stage, int items, Workers workers, Supplier<IntConsumer> visitors) {
    var next = new AtomicInteger();
    var done = new AtomicInteger();
    workers.forEach(
        Math.min(workers.threads(), 1 + items / CHUNK),
        lane -> {
          IntConsumer visitor = visitors.get();
          for (int from; (from = next.getAndAdd(CHUNK)) < items; ) {
            workers.checkCancelled();
            int to = Math.min(items, from + CHUNK);
            for (int item = from; item < to; item++) {
              visitor.accept(item);
            }
            workers.progress().update(stage, done.addAndGet(to - from), items);
          }
        });
  }

  /** The counts of one pass: each thread takes its own, and they are summed at the end. */
  public static final class ThreadCounts {
    private final int size;
    private final Queue<ExpectedCounts> taken = new ConcurrentLinkedQueue<>();

    public ThreadCounts(int size) {
      this.size = size;
    }

    public ExpectedCounts take() {
      var own = new ExpectedCounts(size);
      taken.add(own);
      return own;
    }

    public ExpectedCounts sum() {
      var sum = new ExpectedCounts(size);
      taken.forEach(sum::addAll);
      return sum;
    }
  }
}
