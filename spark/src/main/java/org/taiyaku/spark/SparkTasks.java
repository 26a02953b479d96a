package org.taiyaku.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;
import scala.reflect.ClassTag;

/** What every task needs. */
final class SparkTasks {
  private SparkTasks() {}

  /** The thread of the running task, whose work stops when the task is killed. */
  static Workers workers(Consumer<String> warnings) {
    TaskContext task = TaskContext.get();
    var progress =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void warn(String message) {
            warnings.accept(message);
          }

          @Override
          public boolean cancelled() {
            return task.isInterrupted();
          }
        };
    return new Workers(1, progress);
  }

  static Workers workers() {
    return workers(warning -> {});
  }

  /** Applies a function to each item when its turn comes. */
  static <T, R> Iterator<R> map(Iterator<T> items, Function<T, R> function) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public R next() {
        return function.apply(items.next());
      }
    };
  }

  /** The items of each list in turn. */
  static <T> Iterator<T> flatten(Iterator<? extends Iterable<T>> lists) {
    return new Iterator<>() {
      private Iterator<T> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext() && lists.hasNext()) {
          current = lists.next().iterator();
        }
        return current.hasNext();
      }

      @Override
      public T next() {
        return hasNext() ? current.next() : Collections.<T>emptyIterator().next();
      }
    };
  }

  /**
   * Tells Spark the true types, which its Java API hides. It then stores and shuffles them with
   * Kryo, where Java's serialiser would hold on to a hundred shards at a time.
   */
  static JavaPairRDD<Long, byte[]> typed(JavaPairRDD<Long, byte[]> pairs) {
    return new JavaPairRDD<>(pairs.rdd(), ClassTag.apply(long.class), ClassTag.apply(byte[].class));
  }
}
