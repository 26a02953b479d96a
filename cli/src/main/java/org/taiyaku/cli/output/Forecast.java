package org.taiyaku.cli.output;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.taiyaku.core.Progress;

/** Passes progress on, and notes once how long one stage will take, as soon as its pace shows. */
public final class Forecast implements Progress {
  // The first seconds are slow, since the JVM is still compiling, so they are left out of the pace.
  private static final long WARM_UP = TimeUnit.SECONDS.toNanos(6);
  // A short stage is judged sooner: each such share of it counts as a warm-up.
  private static final double WARM_UP_SHARE = 0.05;

  private final Progress progress;
  private final String stage;
  private final LongSupplier clock;
  private int readings;
  private long readAt;
  private long doneAtReading;

  public Forecast(Progress progress, String stage, LongSupplier nanoseconds) {
    this.progress = progress;
    this.stage = stage;
    this.clock = nanoseconds;
  }

  @Override
  public void update(String newStage, long done, long total) {
    if (newStage.equals(stage)) {
      read(done, total);
    }
    progress.update(newStage, done, total);
  }

  /** Takes three readings: at the start, after the warm-up, and as long after that. */
  private synchronized void read(long done, long total) {
    long now = clock.getAsLong();
    long since = done - doneAtReading;
    boolean isDue = since > 0 && (now - readAt >= WARM_UP || since >= WARM_UP_SHARE * total);
    if (readings == 0 || (readings < 3 && isDue)) {
      if (++readings == 3) {
        double seconds = (now - readAt) / 1e9 * (double) (total - done) / (double) since;
        progress.note(stage + " will take about " + inWords(seconds) + " more.");
      }
      readAt = now;
      doneAtReading = done;
    }
  }

  private static String inWords(double seconds) {
    if (seconds < 90) {
      return seconds < 1.5 ? "a second" : Math.round(seconds) + " seconds";
    }
    return seconds < 2 * 3600
        ? Math.round(seconds / 60) + " minutes"
        : Math.round(seconds / 3600) + " hours";
  }

  @Override
  public void note(String message) {
    progress.note(message);
  }

  @Override
  public void warn(String message) {
    progress.warn(message);
  }

  @Override
  public boolean cancelled() {
    return progress.cancelled();
  }
}
