package org.taiyaku.core.shards;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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

  /** About a segment's characters. It never exceeds a shard's size, so no shard is skipped. */
  public static long weight(Segment segment, long size) {
    return Math.min(size, (long) OVERHEAD + segment.source().length() + segment.target().length());
  }

  /** Reads a corpus once, into shards that wait in a temporary file until they are closed. */
  public static LocalShards<List<Segment>> read(Corpus corpus, Workers workers) throws IOException {
    try (Corpus.Reader segments = corpus.open()) {
      return LocalShards.spilling(cut(segments, 0, SIZE, workers), TextCodecs.SEGMENTS, workers);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** The same shards of segments that are in memory, and stay there. */
  public static LocalShards<List<Segment>> of(List<Segment> segments, Workers workers) {
    var shards = new ArrayList<List<Segment>>();
    cut(segments.iterator(), 0, SIZE, workers).forEachRemaining(shards::add);
    return LocalShards.inMemory(shards, workers);
  }

  /**
   * Cuts a stretch of a corpus wherever a shard ends. No segments give one empty list.
   *
   * @param before the weight of the segments before the stretch
   */
  public static Iterator<List<Segment>> cut(
      Iterator<Segment> segments, long before, long size, Workers workers) {
    return new Iterator<>() {
      private long weight = before;
      private boolean begun;

      @Override
      public boolean hasNext() {
        return !begun || segments.hasNext();
      }

      @Override
      public List<Segment> next() {
        begun = true;
        var shard = new ArrayList<Segment>();
        for (long index = weight / size; weight / size == index && segments.hasNext(); ) {
          workers.checkCancelled();
          Segment segment = segments.next();
          weight += weight(segment, size);
          shard.add(segment);
        }
        return shard;
      }
    };
  }
}
