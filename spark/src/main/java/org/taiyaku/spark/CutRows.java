package org.taiyaku.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.SegmentShards;
import scala.Tuple2;
import scala.collection.BufferedIterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Rows in the shards that {@link SegmentShards} would cut on one machine, however they were
 * partitioned. One pass weighs each partition. Each can then cut its own rows, and a shuffle brings
 * the pieces of a shard together.
 *
 * @param shards in order, and keyed by their index
 */
record CutRows<R>(JavaPairRDD<Integer, Stretch<R>> shards, int count) {
  /** Some rows, and the number of those before them. */
  record Stretch<R>(long before, List<R> rows) {}

  /** How rows are read and shuffled. */
  interface Kind<R> extends Serializable {
    Segment segment(R row);

    byte[] pack(List<R> rows);

    List<R> unpack(byte[] bytes);
  }

  /**
   * Cuts the shards to learn from, which depend on the corpus alone.
   *
   * @param partitions the most that there may be
   */
  static <R> CutRows<R> toLearn(JavaRDD<R> rows, Kind<R> kind, int partitions) {
    return cut(rows, kind, Weights.of(rows, kind), SegmentShards.SIZE, partitions);
  }

  /** Cuts rows that are each answered alone, into at least about so many shards. */
  static <R> CutRows<R> toAnswer(JavaRDD<R> rows, Kind<R> kind, int shards, int partitions) {
    Weights weights = Weights.of(rows, kind);
    long size = Math.min(SegmentShards.SIZE, 1 + weights.beforeLastRow / shards);
    return cut(rows, kind, weights, size, partitions);
  }

  /** For each partition of the rows, the number and the weight of those before it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or copied.
  private record Weights(long[] rowsBefore, long[] weightBefore, long beforeLastRow)
      implements Serializable {
    static <R> Weights of(JavaRDD<R> rows, Kind<R> kind) {
      List<long[]> partitions =
          rows.mapPartitions(partition -> List.of(weigh(partition, kind)).iterator()).collect();
      var rowsBefore = new long[partitions.size() + 1];
      var weightBefore = new long[partitions.size() + 1];
      long beforeLastRow = 0;
      for (int p = 0; p < partitions.size(); p++) {
        long[] own = partitions.get(p);
        rowsBefore[p + 1] = rowsBefore[p] + own[0];
        weightBefore[p + 1] = weightBefore[p] + own[1];
        beforeLastRow = own[0] == 0 ? beforeLastRow : weightBefore[p + 1] - own[2];
      }
      return new Weights(rowsBefore, weightBefore, beforeLastRow);
    }

    /** The number of rows, their weight, and that of the last. */
    private static <R> long[] weigh(Iterator<R> rows, Kind<R> kind) {
      var tally = new long[3];
      while (rows.hasNext()) {
        tally[2] = SegmentShards.weight(kind.segment(rows.next()));
        tally[1] += tally[2];
        tally[0]++;
      }
      return tally;
    }
  }

  /** Gives each partition a run of shards. A key has its shard in the high half. */
  private static final class Runs extends Partitioner {
    private final int shards;
    private final int partitions;

    Runs(int shards, int partitions) {
      this.shards = shards;
      this.partitions = Math.min(shards, partitions);
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object key) {
      return (int) (((Long) key >> 32) * partitions / shards);
    }

    int firstShard(int partition) {
      return (int) (((long) partition * shards + partitions - 1) / partitions);
    }
  }

  private static <R> CutRows<R> cut(
      JavaRDD<R> rows, Kind<R> kind, Weights weights, long size, int partitions) {
    int count = Math.toIntExact(1 + weights.beforeLastRow / size);
    var runs = new Runs(count, partitions);
    JavaPairRDD<Long, byte[]> pieces =
        rows.mapPartitionsWithIndex((p, own) -> pieces(own, p, kind, weights, size), false)
            .mapToPair(piece -> piece);
    return new CutRows<>(
        SparkTasks.typed(pieces)
            .repartitionAndSortWithinPartitions(runs)
            .mapPartitionsWithIndex((p, sorted) -> join(sorted, p, runs, kind), false)
            .mapToPair(shard -> shard),
        count);
  }

  /** Each piece is the number of the rows before it, and then its packed rows. */
  private static <R> Iterator<Tuple2<Long, byte[]>> pieces(
      Iterator<R> rows, int partition, Kind<R> kind, Weights weights, long size) {
    if (!rows.hasNext()) {
      return List.<Tuple2<Long, byte[]>>of().iterator();
    }
    var before = new AtomicLong(weights.rowsBefore[partition]);
    var weight = new AtomicLong(weights.weightBefore[partition]);
    Function<R, Segment> segment = kind::segment;
    return SparkTasks.map(
        SegmentShards.cut(rows, segment, weight.get(), size, Workers.CALLER),
        piece -> {
          long own = piece.stream().map(segment).mapToLong(SegmentShards::weight).sum();
          long shard = weight.getAndAdd(own) / size;
          byte[] packed = kind.pack(piece);
          var bytes = ByteBuffer.allocate(Long.BYTES + packed.length);
          bytes.putLong(before.getAndAdd(piece.size())).put(packed);
          return new Tuple2<>((shard << 32) | partition, bytes.array());
        });
  }

  private static <R> Iterator<Tuple2<Integer, Stretch<R>>> join(
      Iterator<Tuple2<Long, byte[]>> sorted, int partition, Runs runs, Kind<R> kind) {
    BufferedIterator<Tuple2<Long, byte[]>> pieces = CollectionConverters.asScala(sorted).buffered();
    return SparkTasks.map(
        IntStream.range(runs.firstShard(partition), runs.firstShard(partition + 1)).iterator(),
        shard -> {
          var rows = new ArrayList<R>();
          long before = 0;
          while (pieces.hasNext() && (pieces.head()._1() >> 32) == shard) {
            byte[] piece = pieces.next()._2();
            before = ByteBuffer.wrap(piece).getLong() - rows.size();
            rows.addAll(kind.unpack(Arrays.copyOfRange(piece, Long.BYTES, piece.length)));
          }
          return new Tuple2<>(shard, new Stretch<>(before, rows));
        });
  }
}
