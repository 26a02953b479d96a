package org.taiyaku.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The flagged segments, worst first, and then the untranslated ones. */
final class TextReport implements Report {
  private static final int UNTRANSLATED_SHOWN = 20;

  private final Terminal terminal;
  private final boolean showsUnflagged;
  private final int untranslatedShown;
  private final double threshold;
  private final Ranking ranking;
  private final List<Finding> untranslated = new ArrayList<>();

  TextReport(Terminal terminal, @Nullable Integer top, double threshold) {
    this.terminal = terminal;
    this.threshold = threshold;
    showsUnflagged = top != null;
    untranslatedShown = top == null ? UNTRANSLATED_SHOWN : top;
    ranking = new Ranking(top);
  }

  @Override
  public void add(Finding finding) {
    if (showsUnflagged ? finding.isRanked() : finding.isNewOmission()) {
      ranking.add(finding);
    } else if (finding.isUntranslated() && untranslated.size() < untranslatedShown) {
      untranslated.add(finding);
    }
  }

  @Override
  public void finish(Tally tally) throws IOException {
    for (Finding finding : ranking.worstFirst()) {
      String verdict = finding.isNewOmission() ? "possible omission" : "under the threshold";
      terminal.println(
          String.format(
              Locale.ROOT,
              "%s: %s, score %.2f",
              Terminal.visible(finding.place()),
              verdict,
              finding.check().score()));
      terminal.println("  " + Highlight.omissions(finding.check(), terminal));
      terminal.println("  " + Terminal.visible(finding.check().translation()) + "\n");
    }
    if (!untranslated.isEmpty()) {
      terminal.println("Untranslated:");
      for (Finding finding : untranslated) {
        terminal.println(
            "  " + Terminal.visible(finding.place() + ": " + finding.check().source()));
      }
      long more = tally.untranslated - untranslated.size();
      terminal.println(more > 0 ? "  and " + more + " more\n" : "");
    }
    terminal.println(String.format(Locale.ROOT, "%s (threshold %.2f).", tally, threshold));
  }
}
