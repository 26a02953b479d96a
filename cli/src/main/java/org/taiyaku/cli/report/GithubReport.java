package org.taiyaku.cli.report;

import java.io.IOException;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;

/** The workflow commands by which GitHub Actions shows each finding beside its line. */
public record GithubReport(Terminal terminal) implements CheckReport {
  @Override
  public void add(CheckedSegment checked) throws IOException {
    Segment segment = checked.segment();
    for (Finding finding : checked.open()) {
      terminal.println(
          (finding.isOmission() ? "::error" : "::warning")
              + (" file=" + property(segment.file().replaceFirst("^\\./", "")))
              + (",line=" + Math.max(1, segment.line()))
              + (",title=" + property("Taiyaku: " + finding.kind()))
              + ("::" + message(checked.describe(finding))));
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    terminal.println(summary + ".");
  }

  /** On one line, a segment cannot start a command of its own. */
  private static String message(String text) {
    return Terminal.visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
  }

  private static String property(String text) {
    return message(text).replace(":", "%3A").replace(",", "%2C");
  }
}
