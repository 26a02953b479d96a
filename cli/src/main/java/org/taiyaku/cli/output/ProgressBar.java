package org.taiyaku.cli.output;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.taiyaku.core.Progress;

/** A bar with the time left on a terminal, and a plain line now and then in a pipe or a log. */
public final class ProgressBar implements Progress {
  private static final int WIDTH = 20;
  private static final long FIRST_BAR = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long BETWEEN_BARS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long FIRST_LINE = TimeUnit.SECONDS.toNanos(5);
  private static final long BETWEEN_LINES = TimeUnit.SECONDS.toNanos(20);

  private final Terminal terminal;
  private final boolean quiet;
  private final LongSupplier clock;
  private String stage = "";
  private long stageStart;
  private long doneAtStart;
  private long nextReport;

  public ProgressBar(Terminal terminal, boolean quiet, LongSupplier nanoseconds) {
    this.terminal = terminal;
    this.quiet = quiet;
    this.clock = nanoseconds;
    nextReport = clock.getAsLong() + (terminal.errIsTerminal() ? FIRST_BAR : FIRST_LINE);
  }

  /** A total of 0 means that it is not known. */
  @Override
  public synchronized void update(String newStage, long done, long total) {
    long now = clock.getAsLong();
    if (!newStage.equals(stage) || done < doneAtStart) {
      stage = newStage;
      stageStart = now;
      doneAtStart = done;
    }
    if (quiet || now < nextReport) {
      return;
    }
    String state = total == 0 ? done + " done" : share(done, total, now);
    if (terminal.errIsTerminal()) {
      int filled = total == 0 ? 0 : (int) (WIDTH * Math.min(done, total) / total);
      String bar = total == 0 ? "" : "█".repeat(filled) + "░".repeat(WIDTH - filled) + " ";
      terminal.showBar(stage + " " + bar + state);
      nextReport = now + BETWEEN_BARS;
    } else {
      terminal.message(stage + ": " + state);
      nextReport = now + BETWEEN_LINES;
    }
  }

  private String share(long done, long total, long now) {
    String percent = 100 * Math.min(done, total) / total + "%";
    if (done == doneAtStart || done >= total) {
      return percent;
    }
    long seconds =
        Math.round(
            (now - stageStart) / 1e9 * (double) (total - done) / (double) (done - doneAtStart));
    return percent + ", " + duration(seconds) + " left";
  }

  private static String duration(long seconds) {
    return seconds < 3600
        ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
        : String.format(
            Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }

  @Override
  public void note(String message) {
    if (!quiet) {
      terminal.message(message);
    }
  }

  /** Warnings are about the user's data, so they are shown even when quiet. */
  @Override
  public void warn(String message) {
    terminal.message("warning: " + message);
  }

  /** Passes on notes and warnings alone, for work that is one batch of a longer stream. */
  public Progress withoutStages() {
    return new Progress() {
      @Override
      public void update(String ignored, long done, long total) {}

      @Override
      public void note(String message) {
        ProgressBar.this.note(message);
      }

      @Override
      public void warn(String message) {
        ProgressBar.this.warn(message);
      }
    };
  }
}
