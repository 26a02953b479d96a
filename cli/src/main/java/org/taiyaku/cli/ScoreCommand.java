package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Metric;
import org.taiyaku.smt.Alignment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Score translations or links against references.")
final class ScoreCommand extends TextCommand {
  enum Measure {
    BLEU,
    CHRF,
    WER,
    PER,
    AER
  }

  @Parameters(
      index = "0",
      paramLabel = "HYPOTHESES",
      description = "Translations or Pharaoh links, one line each.")
  Path hypothesisFile = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "REFERENCE",
      description = "References; for aer, gold links (i-j sure, i?j possible).")
  List<Path> referenceFiles = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "bleu (default), chrf, wer, per or aer.")
  Measure measure = Measure.BLEU;

  @Option(
      names = "--tail",
      description = "The references cover only the last lines of the hypotheses.")
  boolean tail;

  ScoreCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(
        measure != Measure.AER || referenceFiles.size() == 1, "aer takes one file of gold links");
    List<String> all = Corpus.readLines(hypothesisFile, encoding);
    var references = new ArrayList<List<String>>();
    for (Path file : referenceFiles) {
      references.add(Corpus.readLines(file, encoding));
    }
    if (!tail) {
      int shortest = references.stream().mapToInt(List::size).reduce(all.size(), Math::min);
      all = withoutBlankEnd(all, shortest);
      references.replaceAll(lines -> withoutBlankEnd(lines, shortest));
    }
    int skipped = tail ? Math.max(0, all.size() - references.get(0).size()) : 0;
    List<String> hypotheses = all.subList(skipped, all.size());
    for (int r = 0; r < references.size(); r++) {
      if (references.get(r).size() != hypotheses.size()) {
        String hint =
            !tail && references.get(r).size() < all.size()
                ? "; if it covers the last lines, add --tail"
                : "";
        throw new InputException(
            hypothesisFile
                + " has "
                + all.size()
                + " lines but "
                + referenceFiles.get(r)
                + " has "
                + references.get(r).size()
                + hint);
      }
    }
    if (hypotheses.isEmpty()) {
      throw new InputException(referenceFiles.get(0) + ": there is nothing to score");
    }
    terminal.println(
        measure == Measure.AER
            ? alignmentErrors(hypotheses, skipped, references.get(0))
            : quality(hypotheses, references));
    return Main.DONE;
  }

  /** Editors add blank lines at the end. They are no records if another file stops before them. */
  private static List<String> withoutBlankEnd(List<String> lines, int size) {
    return lines.stream().skip(size).allMatch(String::isBlank) ? lines.subList(0, size) : lines;
  }

  private String quality(List<String> hypotheses, List<List<String>> references) {
    Metric.Splitting splitting =
        tokenized ? Metric.Splitting.SPACES : Metric.Splitting.forText(references.get(0));
    return Metric.valueOf(measure.name()).score(hypotheses, references, splitting).toString();
  }

  private String alignmentErrors(List<String> links, int skipped, List<String> gold) {
    Alignment.Score score =
        Alignment.Score.of(
            IntStream.range(0, links.size())
                .mapToObj(
                    i -> Alignment.parse(links.get(i), hypothesisFile.toString(), skipped + i + 1L))
                .toList(),
            IntStream.range(0, gold.size())
                .mapToObj(
                    i ->
                        Alignment.Gold.parse(gold.get(i), referenceFiles.get(0).toString(), i + 1L))
                .toList());
    return String.format(
        Locale.ROOT,
        "AER = %.2f precision = %.2f recall = %.2f",
        100 * score.errorRate(),
        100 * score.precision(),
        100 * score.recall());
  }
}
