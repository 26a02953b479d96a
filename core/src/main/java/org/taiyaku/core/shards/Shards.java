package org.taiyaku.core.shards;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.core.Workers;

/**
 * A corpus in shards, each small enough to hold in memory, or something made from each of them.
 *
 * <p>A step may run on another machine, and more than once. So it must give the same each time,
 * leave its shard as it is, and capture only what is serialisable. Anything else reaches it through
 * {@link #share}.
 *
 * @param <T> what one shard holds
 */
public interface Shards<T> extends AutoCloseable {
  /** Works on one shard, whose index counts from 0 in the corpus's order. */
  @FunctionalInterface
  interface Step<T, R> extends Serializable {
    /** The result for one shard. */
    R apply(T shard, int index, Workers workers);
  }

  /** Makes one of several counts. The result must not depend on their order. */
  @FunctionalInterface
  interface Merge<C> extends Serializable {
    /** Merges one part from each shard. It may change the parts. */
    C apply(Iterator<C> parts);
  }

  /** The number of shards, which is at least one. */
  int count();

  /** A view that takes the step whenever a shard is needed. It needs no closing. */
  <R> Shards<R> map(Step<T, R> step);

  /** Works out every shard now, and keeps them until the result is closed. */
  Shards<T> keep(Codec<T> codec);

  /** Every shard, in order, in the caller's memory. */
  List<T> collect(Codec<T> codec);

  /**
   * Counts in each shard, and merges. The counts come in groups that are merged apart, so that a
   * merge which prunes never holds more than one group's.
   *
   * @param expect gives one part for each group
   * @return the merged counts of each group
   */
  <C> List<C> sum(int groups, Step<T, List<C>> expect, Merge<C> merge, Codec<C> codec);

  /** The sum of a number from each shard. */
  default long total(Step<T, Long> step) {
    return map(step).collect(Codec.LONG).stream().mapToLong(Long::longValue).sum();
  }

  /** Makes an immutable value available to steps. */
  <V> SharedValue<V> share(V value, Codec<V> codec);

  /** Frees what {@link #keep} kept. */
  @Override
  void close();
}
