package org.taiyaku.core;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The threads, progress and cancellation that a caller lends to long work. No result depends on the
 * number of threads.
 */
public final class Workers implements AutoCloseable {
  /** Runs everything on the calling thread, silently. It needs no closing. */
  public static final Workers CALLER = new Workers(1, Progress.NONE);

  private static final int MAX_THREADS = 1024;
  private static final int ITEMS_BETWEEN_CHECKS = 32;

  private final int threads;
  private final Progress progress;
  private final @Nullable ForkJoinPool pool;
  // For each busy thread of the pool: whether the caller that it now works for was interrupted.
  private final Map<Thread, AtomicBoolean> interruptedCalls;
  private final boolean ownsPool;

  /** Uses up to {@code threads} threads. With one, work runs on the calling thread. */
  public Workers(int threads, Progress progress) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException("threads must be from 1 to " + MAX_THREADS);
    }
    this.threads = threads;
    this.progress = progress;
    this.pool = threads == 1 ? null : new ForkJoinPool(threads);
    this.interruptedCalls = new ConcurrentHashMap<>();
    this.ownsPool = true;
  }

  private Workers(Workers lender, Progress progress) {
    this.threads = lender.threads;
    this.progress = progress;
    this.pool = lender.pool;
    this.interruptedCalls = lender.interruptedCalls;
    this.ownsPool = false;
  }

  /** One thread for each processor. */
  public static Workers allCores(Progress progress) {
    return new Workers(Runtime.getRuntime().availableProcessors(), progress);
  }

  /**
   * The same threads with another progress, so that calls which share them are watched and
   * cancelled apart. Closing the result does nothing.
   */
  public Workers with(Progress progress) {
    return new Workers(this, progress);
  }

  /** The most tasks that run at once. */
  public int threads() {
    return threads;
  }

  /** Where work reports to. */
  public Progress progress() {
    return progress;
  }

  /**
   * Throws {@link CancellationException} if the caller has cancelled or interrupted this thread.
   */
  public void checkCancelled() {
    AtomicBoolean call = interruptedCalls.get(Thread.currentThread());
    boolean interrupted = call == null ? Thread.currentThread().isInterrupted() : call.get();
    if (progress.cancelled() || interrupted) {
      throw new CancellationException("cancelled");
    }
  }

  /**
   * Runs tasks 0 to {@code count - 1} and waits for them. Tasks may call this method in turn. After
   * a failure no new task starts, and the failure is thrown once the running ones have ended.
   */
  public void forEach(int count, IntConsumer task) {
    checkCancelled();
    if (pool == null || count <= 1) {
      for (int i = 0; i < count; i++) {
        checkCancelled();
        task.accept(i);
      }
      return;
    }
    var next = new AtomicInteger();
    var failure = new AtomicReference<@Nullable Throwable>();
    AtomicBoolean interrupted =
        interruptedCalls.getOrDefault(Thread.currentThread(), new AtomicBoolean());
    Runnable drain =
        () -> {
          AtomicBoolean outer = interruptedCalls.put(Thread.currentThread(), interrupted);
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < count; ) {
              checkCancelled();
              task.accept(i);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          } finally {
            interruptedCalls.compute(Thread.currentThread(), (thread, inner) -> outer);
          }
        };
    var lanes = new ArrayList<ForkJoinTask<?>>();
    for (int lane = 0; lane < Math.min(threads, count); lane++) {
      lanes.add(ForkJoinTask.adapt(drain));
    }
    if (ForkJoinTask.getPool() == pool) {
      ForkJoinTask.invokeAll(lanes);
    } else {
      ForkJoinTask<?> all = pool.submit(() -> ForkJoinTask.invokeAll(lanes));
      try {
        all.get();
      } catch (InterruptedException e) {
        interrupted.set(true);
        failure.compareAndSet(null, new CancellationException("cancelled"));
        all.quietlyJoin();
        Thread.currentThread().interrupt();
      } catch (ExecutionException e) {
        failure.compareAndSet(null, e.getCause());
      }
    }
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    } else if (failure.get() instanceof Error e) {
      throw e;
    }
  }

  /** Applies a function to every item and returns the results in the items' order. */
  public <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
    var results = new AtomicReferenceArray<R>(items.size());
    forEach(items.size(), i -> results.set(i, function.apply(items.get(i))));
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  /** The same, reporting each finished item as progress in the named stage. */
  public <T, R> List<R> map(
      String stage, List<T> items, Function<? super T, ? extends R> function) {
    var done = new AtomicInteger();
    return map(
        items,
        item -> {
          R result = function.apply(item);
          synchronized (done) { // So that the counts arrive in order.
            progress.update(stage, done.incrementAndGet(), items.size());
          }
          return result;
        });
  }

  /**
   * A view of a list that calls {@link #checkCancelled} now and then as it is read, so that a plain
   * loop or stream over a corpus can be cancelled. A model should keep the list, not the view.
   */
  public <T> List<T> watched(List<T> items) {
    List<T> indexed = items instanceof RandomAccess ? items : new ArrayList<>(items);
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        if (index % ITEMS_BETWEEN_CHECKS == 0) {
          checkCancelled();
        }
        return indexed.get(index);
      }

      @Override
      public int size() {
        return indexed.size();
      }
    };
  }

  /** Lets the threads go. */
  @Override
  public void close() {
    if (pool != null && ownsPool) {
      pool.shutdown();
    }
  }
}
