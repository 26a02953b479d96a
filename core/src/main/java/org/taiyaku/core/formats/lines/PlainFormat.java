package org.taiyaku.core.formats.lines;

import java.io.IOException;
import java.util.List;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.LineInput;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.text.Words;

/** Plain text. One file holds pairs, parted by tabs or {@code |||}; two are matched by line. */
public sealed class PlainFormat extends NamedFormat permits TsvFormat {
  public PlainFormat() {
    this("plain text");
  }

  PlainFormat(String name, String... extensions) {
    super(name, Layout.LINES, extensions);
  }

  @Override
  public boolean recognises(String head) {
    return true;
  }

  @Override
  public final int priority() {
    return Integer.MIN_VALUE;
  }

  @Override
  public final Records texts(InputFile file) throws IOException {
    return new LineInput(file);
  }

  @Override
  public final Records pairs(InputFile source, InputFile target) throws IOException {
    return LanguageChoice.withChosen(ParallelLines.open(source, target), source.options());
  }

  @Override
  public final Records pairs(InputFile file) throws IOException {
    var lines = new Lookahead(new LineInput(file));
    try {
      return LanguageChoice.withChosen(separated(lines, file), file.options());
    } catch (IOException | RuntimeException e) {
      lines.close();
      throw e;
    }
  }

  private Records separated(Lookahead lines, InputFile file) throws IOException {
    List<String> sample = lines.peek(1);
    if (count(sample, "\t") == count(sample, BarLines.BARS)) {
      sample = lines.peek(Lookahead.SAMPLE);
    }
    long tabs = count(sample, "\t");
    long bars = count(sample, BarLines.BARS);
    long filled = filled(sample);
    if (filled > 0 && 10 * Math.max(tabs, bars) < filled) {
      String found =
          count(sample, ";") == filled
              ? "; it seems to use semicolons"
              : count(sample, ",") == filled ? "; it seems to use commas" : "";
      found +=
          found.isEmpty() ? "" : ", which the plug-in taiyaku-formats reads in a file named .csv";
      throw new InputException(
          file.name(),
          0,
          ("no tab or ||| separates source from target" + found)
              + "; save it with tabs, or give the source and the target as two files");
    }
    return usesBars(tabs, bars) ? new BarLines(lines) : new TsvLines(lines, file.options());
  }

  /** Decides by the numbers of sample lines that have each separator. */
  boolean usesBars(long tabs, long bars) {
    return bars > tabs;
  }

  /** Only pairs without a header to choose from say no: anything else is not known to be pairs. */
  @Override
  public final boolean namesLanguages(InputFile file) throws IOException {
    if (!file.isRegular()) {
      return true;
    }
    try (var lines = new Lookahead(new LineInput(file))) {
      List<String> sample = lines.peek(Lookahead.SAMPLE);
      return 2 * (count(sample, "\t") + count(sample, BarLines.BARS)) < filled(sample)
          || sample.stream()
              .limit(TsvLines.MAX_TITLE_LINES + 1)
              .filter(line -> line.contains("\t"))
              .map(line -> TsvRows.split(line.replace("\"", "")))
              .anyMatch(row -> Columns.isChosenFrom(row, file.options()));
    }
  }

  private static long filled(List<String> lines) {
    return lines.stream().filter(line -> !Words.isBlank(line)).count();
  }

  private static long count(List<String> lines, String separator) {
    return lines.stream().filter(line -> line.contains(separator)).count();
  }
}
