package org.taiyaku.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.SharedValue;

/** Gives a job's tasks the values that each executor should load only once. */
final class Sharing {
  /** What this JVM has loaded. The references are soft, since no task hears of a job's end. */
  private static final Map<UUID, Slot> LOADED = new ConcurrentHashMap<>();

  private final JavaSparkContext context;
  private final List<UUID> closed = new ArrayList<>();

  /** Makes a value on an executor. */
  interface Loader<V> extends Serializable {
    V load() throws IOException;
  }

  Sharing(JavaSparkContext context) {
    this.context = context;
  }

  /** A value that the driver has, and that each executor loads for itself. */
  <V> SharedValue<V> of(V value, Loader<V> loader) {
    return of(value, loader, () -> {});
  }

  private <V> SharedValue<V> of(V value, Loader<V> loader, Runnable release) {
    var id = UUID.randomUUID();
    Runnable closing =
        () -> {
          closed.add(id);
          release.run();
        };
    return new PerExecutor<>(id, List.copyOf(closed), loader, value, closing);
  }

  <V> SharedValue<V> encoded(V value, Codec<V> codec) {
    try {
      var bytes = BroadcastBytes.of(context, out -> out.write(codec.encode(value)));
      return of(value, () -> codec.decode(bytes.open().readAllBytes()), bytes::unpersist);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A model that was learned here, sent as an ordinary model file. */
  SharedValue<Taiyaku> model(Taiyaku model) throws IOException {
    var bytes = BroadcastBytes.of(context, model::save);
    return of(model, () -> Taiyaku.load(bytes.open()), bytes::unpersist);
  }

  private static final class Slot {
    private SoftReference<@Nullable Object> value = new SoftReference<>(null);

    @SuppressWarnings("unchecked") // Each slot belongs to one loader, and so to one type.
    synchronized <V> V get(Loader<V> loader) throws IOException {
      Object loaded = value.get();
      if (loaded == null) {
        loaded = loader.load();
        value = new SoftReference<>(loaded);
      }
      return (V) loaded;
    }
  }

  private static final class PerExecutor<V> implements SharedValue<V> {
    private final UUID id;

    /** The values that the job was done with before this one, and whose room it can have. */
    private final List<UUID> obsolete;

    private final Loader<V> loader;

    /** The value itself, on the driver until it is closed. */
    private transient @Nullable V held;

    private final transient Runnable closing;

    PerExecutor(UUID id, List<UUID> obsolete, Loader<V> loader, V value, Runnable closing) {
      this.id = id;
      this.obsolete = obsolete;
      this.loader = loader;
      this.held = value;
      this.closing = closing;
    }

    @Override
    public V get() {
      V value = held;
      if (value != null) {
        return value;
      }
      obsolete.forEach(LOADED::remove);
      try {
        return LOADED.computeIfAbsent(id, absent -> new Slot()).get(loader);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      held = null;
      closing.run();
    }
  }
}
