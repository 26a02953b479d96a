package org.taiyaku.core.formats;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Segment;

/** The segments of an open file. */
public interface Records extends Closeable {
  /** The next segment, or null at the end. */
  @Nullable Segment read() throws IOException;

  /** Whether the next segment is known to have arrived. */
  default boolean ready() throws IOException {
    return true;
  }

  @Override
  default void close() throws IOException {}

  /** Segments that are in memory. */
  static Records of(List<Segment> segments) {
    Iterator<Segment> iterator = segments.iterator();
    return () -> iterator.hasNext() ? iterator.next() : null;
  }
}
