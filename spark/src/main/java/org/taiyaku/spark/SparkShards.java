package org.taiyaku.spark;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import scala.Tuple2;

/**
 * Shards as an RDD, keyed by their index. What is kept lies on the executors' disks, and Spark
 * works out again whatever is lost with one.
 */
final class SparkShards<T> implements Shards<T> {
  private final JavaPairRDD<Integer, T> shards;
  private final int count;
  private final Sharing sharing;
  private final Runnable release;

  SparkShards(JavaPairRDD<Integer, T> shards, int count, Sharing sharing) {
    this(shards, count, sharing, () -> {});
  }

  private SparkShards(
      JavaPairRDD<Integer, T> shards, int count, Sharing sharing, Runnable release) {
    this.shards = shards;
    this.count = count;
    this.sharing = sharing;
    this.release = release;
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public <R> SparkShards<R> map(Step<T, R> step) {
    JavaPairRDD<Integer, R> mapped =
        shards.mapPartitionsToPair(
            partition -> {
              Workers workers = SparkTasks.workers();
              return SparkTasks.map(
                  partition,
                  shard -> new Tuple2<>(shard._1(), step.apply(shard._2(), shard._1(), workers)));
            });
    return new SparkShards<>(mapped, count, sharing);
  }

  @Override
  public Shards<T> keep(Codec<T> codec) {
    Codec<Tuple2<Integer, T>> indexed =
        new Codec<>(
            in -> new Tuple2<>(in.readInt(), codec.reader().read(in)),
            (shard, out) -> {
              out.writeInt(shard._1());
              codec.writer().write(shard._2(), out);
            });
    JavaRDD<byte[]> kept =
        SparkTasks.typed(shards.mapToPair(shard -> new Tuple2<>(0L, indexed.encode(shard))))
            .values()
            .persist(StorageLevel.DISK_ONLY());
    kept.foreachPartition(partition -> {});
    return new SparkShards<>(
        kept.mapToPair(indexed::decode), count, sharing, () -> kept.unpersist(false));
  }

  @Override
  public List<T> collect(Codec<T> codec) {
    return shards.values().map(codec::encode).collect().stream().map(codec::decode).toList();
  }

  @Override
  public <C> List<C> sum(int groups, Step<T, List<C>> expect, Merge<C> merge, Codec<C> codec) {
    JavaPairRDD<Long, byte[]> parts =
        map(expect)
            .shards
            .flatMapToPair(
                shard ->
                    IntStream.range(0, groups)
                        .mapToObj(g -> new Tuple2<>((long) g, codec.encode(shard._2().get(g))))
                        .iterator());
    // A small number is its own hash, so each group is one partition.
    return SparkTasks.typed(parts)
        .partitionBy(new HashPartitioner(groups))
        .values()
        .mapPartitions(
            group ->
                List.of(codec.encode(merge.apply(SparkTasks.map(group, codec::decode)))).iterator())
        .collect()
        .stream()
        .map(codec::decode)
        .toList();
  }

  @Override
  public <V> SharedValue<V> share(V value, Codec<V> codec) {
    return sharing.encoded(value, codec);
  }

  @Override
  public void close() {
    release.run();
  }
}
