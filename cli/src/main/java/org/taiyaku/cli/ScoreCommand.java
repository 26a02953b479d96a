package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.cli.output.Terminal;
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

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description =
          "Another system's translations, to compare with by paired bootstrap resampling.")
  @Nullable Path baselineFile;

  ScoreCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(
        measure != Measure.AER || referenceFiles.size() == 1, "aer takes one file of gold links");
    requireUsage(
        measure != Measure.AER || baselineFile == null,
        "--baseline compares translations, not links");
    List<String> all = Corpus.readLines(hypothesisFile, encoding);
    List<String> baseline = baselineFile == null ? all : Corpus.readLines(baselineFile, encoding);
    var references = new ArrayList<List<String>>();
    for (Path file : referenceFiles) {
      references.add(Corpus.readLines(file, encoding));
    }
    if (!tail) {
      int shortest =
          references.stream()
              .mapToInt(List::size)
              .reduce(Math.min(all.size(), baseline.size()), Math::min);
      all = withoutBlankEnd(all, shortest);
      baseline = withoutBlankEnd(baseline, shortest);
      references.replaceAll(lines -> withoutBlankEnd(lines, shortest));
    }
    List<String> hypotheses = covered(hypothesisFile, all, references);
    if (hypotheses.isEmpty()) {
      throw new InputException(referenceFiles.get(0) + ": there is nothing to score");
    }
    if (measure == Measure.AER) {
      int skipped = all.size() - hypotheses.size();
      terminal.println(alignmentErrors(hypotheses, skipped, references.get(0)));
    } else {
      printQuality(
          hypotheses,
          baselineFile == null ? null : covered(baselineFile, baseline, references),
          references);
    }
    return Main.DONE;
  }

  /** The lines of a system's file that the references cover. */
  private List<String> covered(Path file, List<String> all, List<List<String>> references) {
    int skipped = tail ? Math.max(0, all.size() - references.get(0).size()) : 0;
    for (int r = 0; r < references.size(); r++) {
      int size = references.get(r).size();
      if (size != all.size() - skipped) {
        String hint = !tail && size < all.size() ? "; if it covers the last lines, add --tail" : "";
        throw new InputException(
            file
                + " has "
                + all.size()
                + " lines but "
                + referenceFiles.get(r)
                + " has "
                + size
                + hint);
      }
    }
    return all.subList(skipped, all.size());
  }

  /** Editors add blank lines at the end. They are no records if another file stops before them. */
  private static List<String> withoutBlankEnd(List<String> lines, int size) {
    return lines.stream().skip(size).allMatch(String::isBlank) ? lines.subList(0, size) : lines;
  }

  private void printQuality(
      List<String> hypotheses, @Nullable List<String> baseline, List<List<String>> references)
      throws IOException {
    Metric.Splitting splitting =
        tokenized ? Metric.Splitting.SPACES : Metric.Splitting.forText(references.get(0));
    Metric metric = Metric.valueOf(measure.name());
    terminal.println(metric.score(hypotheses, references, splitting).toString());
    if (baseline != null) {
      terminal.println("baseline " + metric.score(baseline, references, splitting));
      terminal.println(
          metric.compare(hypotheses, baseline, references, splitting, seed).toString());
    }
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
