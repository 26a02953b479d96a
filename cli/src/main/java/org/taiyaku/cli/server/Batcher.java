package org.taiyaku.cli.server;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * A bounded queue of texts, and threads that each take a batch of them. Nothing waits for a batch
 * to fill: it is whatever arrived while the threads were busy.
 */
final class Batcher implements AutoCloseable {
  static final int MAX_WAITING_REQUESTS = 128;

  private static final int BATCH_TEXTS = 32;
  // A long text goes alone, so that it does not keep short ones from their replies.
  private static final int BATCH_CHARACTERS = 4_000;

  /** What to do with texts. Equal tasks share a batch; a text's result depends on no other text. */
  interface Task {
    List<JsonObject> run(List<Segment> texts, Workers workers);
  }

  record Job(Task task, Segment text, CompletableFuture<JsonObject> result) {
    Job(Task task, Segment text) {
      this(task, text, new CompletableFuture<>());
    }

    int size() {
      return 1 + text.source().length() + text.target().length();
    }
  }

  private final Duration deadline;
  private final int threads;
  private final List<Job> queue = new ArrayList<>();
  private int requests;
  private boolean closed;
  // Sums that fade with each batch, whose ratio is the recent speed.
  private double recentNanoseconds;
  private double recentCharacters = 1;

  Batcher(int threads, Duration deadline) {
    this.deadline = deadline;
    this.threads = threads;
    for (int lane = 0; lane < threads; lane++) {
      var thread = new Thread(this::work, "taiyaku-batch-" + lane);
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Waits for each text's result, or refuses if the server is too busy or the deadline passes. */
  List<JsonObject> run(List<Job> jobs) {
    long end = System.nanoTime() + deadline.toNanos();
    admit(jobs);
    try {
      var results = new ArrayList<JsonObject>();
      for (Job job : jobs) {
        results.add(job.result.get(end - System.nanoTime(), TimeUnit.NANOSECONDS));
      }
      return results;
    } catch (TimeoutException | InterruptedException e) {
      throw new Refusal(
          Refusal.TOO_SLOW,
          "No result within " + deadline.toSeconds() + " seconds; send less text at a time");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    } finally {
      withdraw(jobs);
    }
  }

  private synchronized void admit(List<Job> jobs) {
    double wait =
        queue.stream().mapToLong(Job::size).sum() * recentNanoseconds / recentCharacters / threads;
    if (requests >= MAX_WAITING_REQUESTS || wait > deadline.toNanos() / 2.0) {
      throw new Refusal(Refusal.BUSY, "Slowdown: the server has all the work that it can do");
    }
    requests++;
    queue.addAll(jobs);
    notifyAll();
  }

  /** Stops whatever is left of a request, in the queue or under way. */
  private synchronized void withdraw(List<Job> jobs) {
    requests--;
    jobs.forEach(job -> job.result.cancel(false));
    queue.removeIf(job -> job.result.isDone());
  }

  private void work() {
    try {
      for (List<Job> batch = take(); !batch.isEmpty(); batch = take()) {
        long start = System.nanoTime();
        serve(batch);
        noteSpeed(System.nanoTime() - start, batch.stream().mapToLong(Job::size).sum());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The oldest text, and this thread's share of those with the same task. Empty once closed. */
  private synchronized List<Job> take() throws InterruptedException {
    while (queue.isEmpty() && !closed) {
      wait();
    }
    int share = Math.min(BATCH_TEXTS, (queue.size() + threads - 1) / threads);
    var batch = new ArrayList<Job>();
    int room = BATCH_CHARACTERS;
    for (var waiting = queue.iterator(); waiting.hasNext() && batch.size() < share; ) {
      Job job = waiting.next();
      if (batch.isEmpty() || (job.task.equals(batch.get(0).task) && job.size() <= room)) {
        batch.add(job);
        room -= job.size();
        waiting.remove();
      }
    }
    return batch;
  }

  private static void serve(List<Job> batch) {
    var untilWithdrawn =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public boolean cancelled() {
            return batch.stream().allMatch(job -> job.result.isDone());
          }
        };
    try {
      List<JsonObject> results =
          batch
              .get(0)
              .task
              .run(batch.stream().map(Job::text).toList(), Workers.CALLER.with(untilWithdrawn));
      IntStream.range(0, batch.size()).forEach(n -> batch.get(n).result.complete(results.get(n)));
    } catch (RuntimeException | Error e) {
      // One text's failure is not the others'.
      if (batch.size() > 1) {
        batch.forEach(job -> serve(List.of(job)));
      } else {
        batch.get(0).result.completeExceptionally(e);
      }
    }
  }

  private synchronized void noteSpeed(long nanoseconds, long characters) {
    recentNanoseconds = 0.95 * recentNanoseconds + (double) nanoseconds;
    recentCharacters = 0.95 * recentCharacters + (double) characters;
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
