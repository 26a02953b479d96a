package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void anInterruptCancelsAndStaysSet(int threads) {
    Thread caller = Thread.currentThread();
    try (var workers = new Workers(threads, Progress.NONE)) {
      assertThrows(
          CancellationException.class,
          () ->
              workers.forEach(
                  2,
                  i -> {
                    if (i == 0) {
                      caller.interrupt();
                    }
                    // Only the interrupt can end a task that is under way.
                    workers.forEach(
                        2,
                        j -> {
                          while (true) {
                            workers.checkCancelled();
                          }
                        });
                  }));
    } finally {
      assertTrue(Thread.interrupted());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void nestedWorkKeepsItsOrder(int threads) {
    try (var workers = new Workers(threads, Progress.NONE)) {
      assertEquals(
          List.of(List.of(10, 20), List.of(20, 40), List.of(30, 60)),
          workers.map(List.of(1, 2, 3), a -> workers.map(List.of(10, 20), b -> a * b)));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aFailureArrivesUnwrapped(int threads) {
    var fault = new InputException("bad");
    try (var workers = new Workers(threads, Progress.NONE)) {
      Runnable work =
          () ->
              workers.forEach(
                  9,
                  i -> {
                    throw fault;
                  });
      assertSame(fault, assertThrows(InputException.class, work::run));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void cancellingStopsTheWork(int threads) {
    var cancelled =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public boolean cancelled() {
            return true;
          }
        };
    try (var workers = new Workers(threads, cancelled)) {
      assertThrows(CancellationException.class, () -> workers.forEach(9, i -> {}));
    }
  }
}
