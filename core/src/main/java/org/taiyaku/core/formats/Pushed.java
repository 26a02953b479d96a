package org.taiyaku.core.formats;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Segment;

/** The segments of a parser that cannot pause. It runs a little way ahead, on its own thread. */
final class Pushed implements Records {
  private static final int AHEAD = 256;

  interface Parser {
    void parse(Consumer<Segment> sink) throws IOException;
  }

  // An empty entry is the end.
  private final BlockingQueue<Optional<Segment>> queue = new ArrayBlockingQueue<>(AHEAD);
  private final Thread thread;
  private volatile @Nullable Throwable failure;
  private boolean ended;

  Pushed(Parser parser) {
    thread = new Thread(() -> run(parser), "taiyaku-parser");
    thread.setDaemon(true);
    thread.start();
  }

  private void run(Parser parser) {
    try {
      parser.parse(segment -> put(Optional.of(segment)));
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
    try {
      queue.put(Optional.empty());
    } catch (InterruptedException closed) {
      // No one is reading.
    }
  }

  private void put(Optional<Segment> entry) {
    try {
      queue.put(entry);
    } catch (InterruptedException closed) {
      throw cancellation();
    }
  }

  @Override
  public @Nullable Segment read() throws IOException {
    try {
      Optional<Segment> next = ended ? Optional.empty() : queue.take();
      if (next.isPresent()) {
        return next.get();
      }
    } catch (InterruptedException e) {
      throw cancellation();
    }
    ended = true;
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure instanceof Error e) {
      throw e;
    }
    return null;
  }

  private static CancellationException cancellation() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }

  @Override
  public void close() {
    ended = true;
    thread.interrupt();
  }
}
