package org.taiyaku.nmt.train;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.taiyaku.core.Workers;

/** What the directions share while they train side by side: the threads and the progress bar. */
public final class Team {
  private final Workers workers;
  private final AtomicInteger running;
  private final Object checkpointLock = new Object();
  private final long total;
  private long done;
  private volatile boolean abandoned;

  /** Gathers runs that have not started. */
  public Team(List<TrainingRun> members, Workers workers) {
    this.workers = workers;
    running = new AtomicInteger(members.size());
    total = members.stream().mapToLong(TrainingRun::piecesLeft).sum();
  }

  /** A direction's share of the threads, which grows when the other one has finished. */
  int threadsEach() {
    int members = running.get();
    return (workers.threads() + members - 1) / members;
  }

  /** Tells the other direction to stop, so that a failure is reported now and not hours later. */
  void abandon() {
    abandoned = true;
  }

  boolean isAbandoned() {
    return abandoned;
  }

  Object checkpointLock() {
    return checkpointLock;
  }

  synchronized void advance(long pieces) {
    done = Math.min(total, done + pieces);
    workers.progress().update("Training the neural model", done, total);
  }

  /** Ends one run, which stopped with {@code piecesSkipped} to go. */
  void leave(long piecesSkipped) {
    running.decrementAndGet();
    if (piecesSkipped > 0) {
      advance(piecesSkipped);
    }
  }
}
