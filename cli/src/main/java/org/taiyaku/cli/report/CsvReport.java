package org.taiyaku.cli.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;

/** A row for each finding, to open in a spreadsheet. */
public final class CsvReport implements CheckReport {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]|[\t\r]");

  private final Terminal terminal;
  private boolean started;

  public CsvReport(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(CheckedSegment checked) throws IOException {
    start();
    Segment segment = checked.segment();
    for (Finding finding : checked.open()) {
      terminal.println(
          Stream.of(
                  segment.file(),
                  String.valueOf(segment.line()),
                  segment.id(),
                  segment.metadata().targetLanguage(),
                  finding.kind().toString(),
                  String.format(Locale.ROOT, "%.2f", finding.score()),
                  finding.reason(),
                  checked.inSource(finding),
                  checked.inTranslation(finding),
                  segment.source(),
                  segment.target())
              .map(this::cell)
              .collect(joining(",")));
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    start();
  }

  private void start() throws IOException {
    if (!started) {
      terminal.println(
          "file,line,id,language,kind,score,reason,in source,in translation,source,translation");
      started = true;
    }
  }

  /** An apostrophe keeps a spreadsheet from running a cell that starts like a formula. */
  private String cell(String text) {
    String shown = terminal.outIsTerminal() ? Terminal.visible(text) : text;
    return (FORMULA.matcher(shown).lookingAt() ? "\"'" : "\"") + shown.replace("\"", "\"\"") + "\"";
  }
}
