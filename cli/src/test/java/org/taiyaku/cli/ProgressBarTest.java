package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.taiyaku.cli.output.Forecast;
import org.taiyaku.cli.output.ProgressBar;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Progress;

class ProgressBarTest {
  /** A quarter of the work in half a minute, and then a warning. */
  private static String shown(boolean onTerminal, boolean quiet) {
    var err = new ByteArrayOutputStream();
    var clock = new AtomicLong();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, onTerminal);
    var bar = new ProgressBar(terminal, quiet, clock::get);
    bar.update("Work", 0, 100);
    clock.set(30_000_000_000L);
    bar.update("Work", 25, 100);
    bar.update("Work", 26, 100);
    bar.warn("odd");
    return err.toString(UTF_8).replace(System.lineSeparator(), "\n");
  }

  @Test
  void aTerminalGetsABarThatMakesWayForMessages() {
    assertEquals(
        "\r\033[KWork █████░░░░░░░░░░░░░░░ 25%, 1:30 left\r\033[Kwarning: odd\n",
        shown(true, false));
  }

  @Test
  void aForecastComesOnceAndLeavesOutTheSlowStart() {
    var notes = new ArrayList<String>();
    var clock = new AtomicLong();
    var heard =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    var forecast = new Forecast(heard, "Work", clock::get);
    for (int second = 0, done = 0; done < 6000; done += second++ < 6 ? 1 : 10) {
      clock.set(second * 1_000_000_000L);
      forecast.update("Other work", second, 1000);
      forecast.update("Work", done, 6000);
    }
    assertEquals(List.of("Work will take about 10 minutes more."), notes);
  }

  @Test
  void aPipeGetsPlainLinesAndQuietOnlyWarnings() {
    assertEquals("Work: 25%, 1:30 left\nwarning: odd\n", shown(false, false));
    assertEquals("warning: odd\n", shown(true, true));
  }
}
