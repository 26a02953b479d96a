package org.taiyaku.core.shards;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;

/**
 * Shards on this machine. They are taken one at a time, and a step shares its own among the
 * threads. An instance is for one thread.
 */
public final class LocalShards<T> implements Shards<T>, Iterable<T> {
  private static final int PROGRESS_STEPS = 1000;

  private final int count;
  private final IntFunction<T> shards;
  private final boolean spills;
  private final Workers workers;
  private final Runnable release;

  private LocalShards(
      int count, IntFunction<T> shards, boolean spills, Workers workers, Runnable release) {
    if (count == 0) {
      throw new IllegalArgumentException("there must be a shard, even if it is empty");
    }
    this.count = count;
    this.shards = shards;
    this.spills = spills;
    this.workers = workers;
    this.release = release;
  }

  /** Shards that stay in memory, as does all that is made from them. */
  public static <T> LocalShards<T> inMemory(List<T> shards, Workers workers) {
    return new LocalShards<>(shards.size(), shards::get, false, workers, () -> {});
  }

  /**
   * Takes every shard now, and keeps all but the first in a private temporary file, as it will what
   * is made from them. So a corpus of one shard never touches the disk.
   */
  public static <T> LocalShards<T> spilling(Iterator<T> shards, Codec<T> codec, Workers workers) {
    var file = new SpillFile();
    var kept = new ArrayList<Supplier<T>>();
    try {
      T first = shards.next();
      kept.add(() -> first);
      while (shards.hasNext()) {
        long address = file.append(SpillFile.NONE, codec.encode(shards.next()));
        kept.add(() -> codec.decode(file.read(address).bytes()));
      }
    } catch (RuntimeException | Error e) {
      file.close();
      throw e;
    }
    return new LocalShards<>(
        kept.size(),
        index -> kept.get(index).get(),
        kept.size() > 1,
        workers,
        () -> {
          kept.clear();
          file.close();
        });
  }

  @Override
  public int count() {
    return count;
  }

  /** The shards in order, each read or worked out when its turn comes. */
  @Override
  public Iterator<T> iterator() {
    return IntStream.range(0, count).mapToObj(this::get).iterator();
  }

  private T get(int index) {
    workers.checkCancelled();
    return shards.apply(index);
  }

  @Override
  public <R> LocalShards<R> map(Step<T, R> step) {
    return new LocalShards<>(
        count, index -> step.apply(get(index), index, workersOf(index)), spills, workers, () -> {});
  }

  @Override
  public LocalShards<T> keep(Codec<T> codec) {
    return spills ? spilling(iterator(), codec, workers) : inMemory(collect(codec), workers);
  }

  @Override
  public List<T> collect(Codec<T> codec) {
    return IntStream.range(0, count).mapToObj(this::get).toList();
  }

  @Override
  public <C> List<C> sum(int groups, Step<T, List<C>> expect, Merge<C> merge, Codec<C> codec) {
    LocalShards<List<C>> parts = map(expect);
    if (groups == 1) {
      return List.of(merge.apply(parts.map((all, index, unused) -> all.get(0)).iterator()));
    } else if (spills) {
      return sumThroughFile(parts, groups, merge, codec);
    }
    List<List<C>> all = parts.collect(codec.list());
    return workers.map(
        IntStream.range(0, groups).boxed().toList(),
        group -> merge.apply(all.stream().map(ofShard -> ofShard.get(group)).iterator()));
  }

  /** Each group's parts are a chain in one file, so only each chain's end is in memory. */
  private <C> List<C> sumThroughFile(
      Iterable<List<C>> parts, int groups, Merge<C> merge, Codec<C> codec) {
    try (var file = new SpillFile()) {
      var ends = new long[groups];
      Arrays.fill(ends, SpillFile.NONE);
      for (List<C> ofShard : parts) {
        Arrays.setAll(ends, group -> file.append(ends[group], codec.encode(ofShard.get(group))));
      }
      return Arrays.stream(ends).mapToObj(end -> merge.apply(chain(file, end, codec))).toList();
    }
  }

  private <C> Iterator<C> chain(SpillFile file, long end, Codec<C> codec) {
    return new Iterator<>() {
      private long address = end;

      @Override
      public boolean hasNext() {
        return address != SpillFile.NONE;
      }

      @Override
      public C next() {
        workers.checkCancelled();
        SpillFile.Chained part = file.read(address);
        address = part.previous();
        return codec.decode(part.bytes());
      }
    };
  }

  @Override
  public <V> SharedValue<V> share(V value, Codec<V> codec) {
    return () -> value;
  }

  /** Workers that report the progress through one shard as progress through them all. */
  private Workers workersOf(int index) {
    Progress whole = workers.progress();
    return count == 1
        ? workers
        : workers.with(
            new Progress() {
              @Override
              public void update(String stage, long done, long total) {
                long steps = PROGRESS_STEPS;
                whole.update(
                    stage, index * steps + done * steps / Math.max(1, total), count * steps);
              }

              @Override
              public void note(String message) {
                whole.note(message);
              }

              @Override
              public void warn(String message) {
                whole.warn(message);
              }

              @Override
              public boolean cancelled() {
                return whole.cancelled();
              }
            });
  }

  @Override
  public void close() {
    release.run();
  }
}
