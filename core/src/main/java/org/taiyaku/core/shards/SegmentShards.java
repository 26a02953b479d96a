package org.taiyaku.core.shards;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * Cuts a corpus into shards. A segment belongs to shard ⌊w / size⌋, where w is the {@link #weight}
 * of all the segments before it. So the cut depends on the corpus alone, and each part of a cluster
 * can make it from the weights of the parts before.
 */
public final class SegmentShards {
  /** The weight of a shard: about 20,000 pairs of ordinary sentences. */
  public static final long SIZE = 1 << 22;

  /** What a segment costs besides its text, in characters. */
  private static final int OVERHEAD = 32;

  private SegmentShards() {}

  /** About a segment's characters. It never exceeds {@link #SIZE}, so no shard is skipped. */
  public static long weight(Segment segment) {
    return Math.min(SIZE, (long) OVERHEAD + segment.source().length() + segment.target().length());
  }

  /** Reads a corpus once, into shards that wait in a temporary file until they are closed. */
  public static LocalShards<List<Segment>> read(Corpus corpus, Workers workers) throws IOException {
    try (Corpus.Reader segments = corpus.open()) {
      return LocalShards.spilling(
          cut(segments, each -> each, 0, SIZE, workers), TextCodecs.SEGMENTS, workers);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** The same shards of segments that are in memory, and stay there. */
  public static LocalShards<List<Segment>> of(List<Segment> segments, Workers workers) {
    var shards = new ArrayList<List<Segment>>();
    cut(segments.iterator(), each -> each, 0, SIZE, workers).forEachRemaining(shards::add);
    return LocalShards.inMemory(shards, workers);
  }

  /**
   * Cuts a stretch of a corpus wherever a shard ends. No rows give one empty list.
   *
   * @param segment reads a row
   * @param before the weight of the rows before the stretch
   */
  public static <R> Iterator<List<R>> cut(
      Iterator<R> rows, Function<R, Segment> segment, long before, long size, Workers workers) {
    return new Iterator<>() {
      private long weight = before;
      private boolean begun;

      @Override
      public boolean hasNext() {
        return !begun || rows.hasNext();
      }

      @Override
      public List<R> next() {
        begun = true;
        var shard = new ArrayList<R>();
        for (long index = weight / size; weight / size == index && rows.hasNext(); ) {
          workers.checkCancelled();
          R row = rows.next();
          weight += weight(segment.apply(row));
          shard.add(row);
        }
        return shard;
      }
    };
  }
}
