package org.taiyaku.cli.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.cli.output.Highlight;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Finding;

/** The flagged segments, worst first, and then the untranslated ones. */
public final class TextReport implements CheckReport {
  private static final int UNTRANSLATED_SHOWN = 20;

  private final Terminal terminal;
  private final boolean showsUnflagged;
  private final int untranslatedShown;
  private final double threshold;
  private final Ranking ranking;
  private final Set<String> languages = new HashSet<>();
  private final List<CheckedSegment> untranslated = new ArrayList<>();

  public TextReport(Terminal terminal, @Nullable Integer top, double threshold) {
    this.terminal = terminal;
    this.threshold = threshold;
    showsUnflagged = top != null;
    untranslatedShown = top == null ? UNTRANSLATED_SHOWN : top;
    ranking = new Ranking(top);
  }

  @Override
  public void add(CheckedSegment checked) {
    languages.add(checked.segment().metadata().targetLanguage());
    if (showsUnflagged ? checked.isRanked() : checked.isFlagged()) {
      ranking.add(checked.isFlagged() ? checked.withoutWords() : checked);
    } else if (checked.isUntranslated() && untranslated.size() < untranslatedShown) {
      untranslated.add(checked);
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    for (CheckedSegment checked : ranking.worstFirst()) {
      print(checked);
    }
    if (!untranslated.isEmpty()) {
      terminal.println("Untranslated:");
      for (CheckedSegment checked : untranslated) {
        // A missing key is placed in the source, which every language shares.
        String language = checked.segment().metadata().targetLanguage();
        String place =
            checked.place()
                + (languages.size() > 1 && !language.isEmpty() ? " [" + language + "]" : "");
        terminal.println("  " + Terminal.visible(place + ": " + checked.check().source()));
      }
      long more = summary.untranslated - untranslated.size();
      terminal.println(more > 0 ? "  and " + more + " more\n" : "");
    }
    if (!Set.of(Finding.Kind.OMISSION).containsAll(summary.kinds.keySet())) {
      terminal.println("By kind: " + summary.byKind() + ".");
    }
    terminal.println(String.format(Locale.ROOT, "%s (threshold %.2f).", summary, threshold));
  }

  private void print(CheckedSegment checked) throws IOException {
    List<Finding> open = checked.open();
    String verdict =
        open.isEmpty()
            ? "under the threshold"
            : open.stream().map(TextReport::label).distinct().collect(joining(", "));
    terminal.println(
        String.format(
            Locale.ROOT,
            "%s: %s, score %.2f",
            Terminal.visible(checked.place()),
            verdict,
            checked.score()));
    terminal.println(
        "  " + Highlight.of(checked.check().source(), open, Finding::source, terminal));
    terminal.println(
        "  " + Highlight.of(checked.check().translation(), open, Finding::target, terminal));
    for (String reason :
        open.stream().filter(TextReport::needsReason).map(Finding::reason).distinct().toList()) {
      terminal.println("  - " + Terminal.visible(reason));
    }
    terminal.println("");
  }

  private static String label(Finding finding) {
    return needsReason(finding) ? finding.kind().toString() : "possible " + finding.kind();
  }

  /** The marks say all there is to say of words that are only missing, or only new. */
  private static boolean needsReason(Finding finding) {
    return (finding.kind() != Finding.Kind.OMISSION && finding.kind() != Finding.Kind.ADDITION)
        || (finding.source() != null && finding.target() != null);
  }
}
