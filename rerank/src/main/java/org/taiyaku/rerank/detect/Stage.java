package org.taiyaku.rerank.detect;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;

/** Shares a pass over a corpus among threads, and reports its progress. */
final class Stage {
  private static final int REPORT_EVERY = 256;

  private Stage() {}

  static <T> List<T> map(String name, int count, Workers workers, IntFunction<T> function) {
    var done = new AtomicInteger();
    return workers.map(
        IntStream.range(0, count).boxed().toList(),
        n -> {
          T result = function.apply(n);
          int finished = done.incrementAndGet();
          if (finished % REPORT_EVERY == 0 || finished == count) {
            workers.progress().update(name, finished, count);
          }
          return result;
        });
  }
}
