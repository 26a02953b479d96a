package org.taiyaku.smt.model;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;

/** A value that is worked out once, by the first thread to need it. A failure is not kept. */
public final class Lazy<T> {
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable T value;

  /** A value that is still to be worked out. */
  public Lazy() {}

  /** A value that is known already. */
  public Lazy(T value) {
    this.value = value;
  }

  /** The value, which every caller's recipe must give alike. The workers can cancel a wait. */
  public T get(Supplier<T> recipe, Workers workers) {
    T known = value;
    if (known != null) {
      return known;
    }
    try {
      while (!lock.tryLock(100, TimeUnit.MILLISECONDS)) {
        workers.checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    try {
      known = value;
      known = known == null ? recipe.get() : known;
      value = known;
      return known;
    } finally {
      lock.unlock();
    }
  }
}
