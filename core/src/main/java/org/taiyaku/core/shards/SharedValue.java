package org.taiyaku.core.shards;

import java.io.Serializable;

/** A value that a step of {@link Shards} can capture, on whichever machine it runs. */
@FunctionalInterface
public interface SharedValue<V> extends Serializable, AutoCloseable {
  /** The value. */
  V get();

  /** Lets its copies go. A step that is run again can still get it. */
  @Override
  default void close() {}
}
