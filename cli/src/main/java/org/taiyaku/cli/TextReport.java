package org.taiyaku.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The flagged segments, worst first, and then the untranslated ones. */
final class TextReport implements CheckReport {
  private static final int UNTRANSLATED_SHOWN = 20;

  private final Terminal terminal;
  private final boolean showsUnflagged;
  private final int untranslatedShown;
  private final double threshold;
  private final Ranking ranking;
  private final List<CheckedSegment> untranslated = new ArrayList<>();

  TextReport(Terminal terminal, @Nullable Integer top, double threshold) {
    this.terminal = terminal;
    this.threshold = threshold;
    showsUnflagged = top != null;
    untranslatedShown = top == null ? UNTRANSLATED_SHOWN : top;
    ranking = new Ranking(top);
  }

  @Override
  public void add(CheckedSegment checked) {
    if (showsUnflagged ? checked.isRanked() : checked.isNewOmission()) {
      ranking.add(checked);
    } else if (checked.isUntranslated() && untranslated.size() < untranslatedShown) {
      untranslated.add(checked);
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    for (CheckedSegment checked : ranking.worstFirst()) {
      String verdict = checked.isNewOmission() ? "possible omission" : "under the threshold";
      terminal.println(
          String.format(
              Locale.ROOT,
              "%s: %s, score %.2f",
              Terminal.visible(checked.place()),
              verdict,
              checked.check().score()));
      terminal.println("  " + Highlight.omissions(checked.check(), terminal));
      terminal.println("  " + Terminal.visible(checked.check().translation()) + "\n");
    }
    if (!untranslated.isEmpty()) {
      terminal.println("Untranslated:");
      for (CheckedSegment checked : untranslated) {
        terminal.println(
            "  " + Terminal.visible(checked.place() + ": " + checked.check().source()));
      }
      long more = summary.untranslated - untranslated.size();
      terminal.println(more > 0 ? "  and " + more + " more\n" : "");
    }
    terminal.println(String.format(Locale.ROOT, "%s (threshold %.2f).", summary, threshold));
  }
}
