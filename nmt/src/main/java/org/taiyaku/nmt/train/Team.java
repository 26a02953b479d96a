package org.taiyaku.nmt.train;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.taiyaku.core.Workers;

/** Trains some directions side by side, and shares the threads and the progress bar among them. */
public final class Team {
  private final List<TrainingRun> members;
  private final String stage;
  private final Workers workers;
  private final Object checkpointLock = new Object();
  private final long total;

  /** Gathers runs that have not started. Their progress is reported as one stage. */
  public Team(List<TrainingRun> members, String stage, Workers workers) {
    this.members = members;
    this.stage = stage;
    this.workers = workers;
    total = piecesLeft();
  }

  /** Trains every member to its end. */
  public void run() {
    members.forEach(member -> member.start(workers));
    for (List<TrainingRun> left = unfinished(); !left.isEmpty(); left = unfinished()) {
      runUntilOneEnds(left);
    }
  }

  /**
   * A thread whose run has ended would only wait for the others. So they all pause, and the threads
   * are shared out again. A failure pauses them too, and is reported now and not hours later.
   */
  private void runUntilOneEnds(List<TrainingRun> runs) {
    int threadsEach = (workers.threads() + runs.size() - 1) / runs.size();
    var pause = new AtomicBoolean();
    workers.forEach(
        runs.size(),
        r -> {
          try {
            while (!pause.get() && !runs.get(r).isOver()) {
              runs.get(r).step(threadsEach, checkpointLock, workers);
              report();
            }
          } finally {
            pause.set(true);
          }
        });
  }

  private List<TrainingRun> unfinished() {
    return members.stream().filter(member -> !member.isOver()).toList();
  }

  private long piecesLeft() {
    return members.stream().mapToLong(TrainingRun::piecesLeft).sum();
  }

  private synchronized void report() {
    workers.progress().update(stage, total - piecesLeft(), total);
  }
}
