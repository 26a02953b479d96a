package org.taiyaku.cli.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.taiyaku.cli.server.Batcher.Job;
import org.taiyaku.core.Segment;

class BatcherTest {
  private final CompletableFuture<Void> started = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final List<Integer> batchSizes = new CopyOnWriteArrayList<>();

  /** Echoes its texts once it is released, and fails on "bad". */
  private final Batcher.Task echo =
      (texts, workers) -> {
        started.complete(null);
        released.join();
        batchSizes.add(texts.size());
        return texts.stream()
            .map(
                text -> {
                  if (text.source().equals("bad")) {
                    throw Refusal.invalid("bad");
                  }
                  var json = new JsonObject();
                  json.addProperty("echo", text.source());
                  return json;
                })
            .toList();
      };

  private String ask(Batcher batcher, String text) {
    return batcher
        .run(List.of(new Job(echo, Segment.of(text, ""))))
        .get(0)
        .get("echo")
        .getAsString();
  }

  /** Returns once the request is in the queue, which is when its thread waits with a deadline. */
  private CompletableFuture<String> enqueue(Batcher batcher, String text) {
    var answer = new CompletableFuture<String>();
    var client =
        new Thread(
            () -> {
              try {
                answer.complete(ask(batcher, text));
              } catch (Refusal refusal) {
                answer.complete("refused with " + refusal.status);
              }
            });
    client.start();
    while (client.isAlive() && client.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }
    return answer;
  }

  @Test
  void waitingRequestsShareABatchButNotAFailure() {
    try (var batcher = new Batcher(1, Duration.ofHours(1))) {
      var answers = new ArrayList<>(List.of(enqueue(batcher, "first")));
      started.join();
      List.of("a", "bad", "b").forEach(text -> answers.add(enqueue(batcher, text)));
      released.complete(null);
      assertEquals(
          List.of("first", "a", "refused with 400", "b"),
          answers.stream().map(CompletableFuture::join).toList());
      assertEquals(List.of(1, 3, 1, 1, 1), batchSizes);
    }
  }

  @Test
  void aFullQueueRefusesAndRecovers() {
    try (var batcher = new Batcher(1, Duration.ofHours(1))) {
      var answers = new ArrayList<CompletableFuture<String>>();
      for (int n = 0; n < Batcher.MAX_WAITING_REQUESTS; n++) {
        answers.add(enqueue(batcher, "a"));
      }
      assertEquals(429, assertThrows(Refusal.class, () -> ask(batcher, "a")).status);
      released.complete(null);
      answers.forEach(answer -> assertEquals("a", answer.join()));
      assertEquals("b", ask(batcher, "b"));
    }
  }

  @Test
  void workPastItsDeadlineIsRefusedAndStopped() {
    var stopped = new CompletableFuture<Void>();
    Batcher.Task endless =
        (texts, workers) -> {
          started.complete(null);
          try {
            while (true) {
              workers.checkCancelled();
            }
          } finally {
            stopped.complete(null);
          }
        };
    try (var batcher = new Batcher(1, Duration.ofMillis(20))) {
      // On a busy machine the deadline can pass before the work starts.
      do {
        List<Job> jobs = List.of(new Job(endless, Segment.of("a", "")));
        assertEquals(504, assertThrows(Refusal.class, () -> batcher.run(jobs)).status);
      } while (!started.isDone());
      stopped.join();
    }
  }
}
