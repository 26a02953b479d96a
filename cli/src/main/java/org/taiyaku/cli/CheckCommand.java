package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Audit;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find what translations left out, with a model or from the file alone.")
final class CheckCommand extends TextCommand {
  private static final double NEAR = 0.5;

  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Parameters(arity = "1..2", paramLabel = "CORPUS", description = CORPUS_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description = "A model from train (default: learn from the corpus itself).")
  @Nullable Path modelFile;

  @Option(
      names = "--score",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES} (default: best).")
  OmissionDetector.Score score = OmissionDetector.Score.BEST;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default) or html, worst first; or json, in input order.")
  Format format = Format.TEXT;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "In text and HTML, show the N worst segments, flagged or not.")
  @Nullable Integer top;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      description = "Flag segments that score at least this.")
  @Nullable Double threshold;

  @Option(
      names = "--fail-on-omission",
      description = "Exit with 3 if a flagged segment is not among the accepted ones.")
  boolean failOnOmission;

  @Option(
      names = "--accepted",
      paramLabel = "FILE",
      description = "Findings that someone has reviewed and accepted.")
  @Nullable Path acceptedFile;

  @Option(names = "--accept-all", description = "Add this run's findings to the --accepted file.")
  boolean acceptAll;

  private final CheckSummary summary = new CheckSummary();
  private double limit;
  private boolean warnedOfTraining;
  private AcceptedFile accepted = new AcceptedFile();

  CheckCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(top == null || top >= 1, "--top must be at least 1");
    requireUsage(!acceptAll || acceptedFile != null, "--accept-all needs --accepted FILE");
    requireUsage(
        threshold == null || !score.usesAligner() || (threshold >= 0 && threshold <= 1),
        "the score " + score + " is a probability, so --threshold must be from 0 to 1");
    CheckOptions scored = CheckOptions.DEFAULT.withScore(score).withSeed(seed);
    CheckOptions options =
        checked(() -> threshold == null ? scored : scored.withThreshold(threshold));
    if (acceptedFile != null) {
      if (acceptAll) {
        requireWritable(acceptedFile, files);
      }
      accepted = AcceptedFile.read(acceptedFile, acceptAll);
    }
    if (modelFile == null) {
      checkAlone(options);
    } else {
      Taiyaku model = load(modelFile);
      limit = model.threshold(options);
      CheckReport report = report(model::align);
      streamCorpus(
          "Checking",
          files,
          (batch, workers) -> add(batch, model.check(batch, options, workers), report));
      report.finish(summary);
    }
    if (summary.segments == 0) {
      progress().warn(files.get(0) + ": there are no segments to check");
    }
    if (acceptAll && acceptedFile != null) {
      accepted.write(acceptedFile);
    }
    if (failOnOmission && summary.omissions > 0) {
      return Main.OMISSION_FOUND;
    }
    return summary.unchecked > 0 ? Main.FAILED : Main.DONE;
  }

  private void checkAlone(CheckOptions options) throws IOException {
    requireUsage(
        score.usesAligner(), "--score " + score + " needs a neural model; give one with -m");
    List<Segment> segments = corpus(files).readAll();
    try (Workers workers = workers(progress())) {
      Audit audit = Taiyaku.checkCorpus(segments, options, tokenized, workers);
      limit = audit.threshold();
      CheckReport report = report(audit::align);
      add(segments, audit.checks(), report);
      report.finish(summary);
    }
  }

  private CheckReport report(BiFunction<String, String, AlignedPair> aligner) {
    return switch (format) {
      case TEXT -> new TextReport(terminal, top, limit);
      case HTML -> new HtmlReport(terminal, top, limit, score.toString(), aligner);
      case JSON -> checked -> terminal.println(checked.toJson().toString());
    };
  }

  private void add(List<Segment> segments, List<Check> checks, CheckReport report)
      throws IOException {
    for (int i = 0; i < segments.size(); i++) {
      Check check = checks.get(i);
      boolean flagged = check.status() == Check.Status.OMISSION;
      // Without a model, an edit elsewhere can tip a segment that is near the threshold over it.
      boolean near =
          modelFile == null && check.status() == Check.Status.OK && check.score() >= NEAR * limit;
      if (acceptAll && (flagged || near)) {
        accepted.add(check);
      }
      var checked = new CheckedSegment(segments.get(i), check, flagged && accepted.contains(check));
      checked.whyUnchecked().ifPresent(why -> warn(checked.segment(), "not checked: " + why));
      if (check.seenInTraining() && !score.usesAligner() && !warnedOfTraining) {
        warnedOfTraining = true;
        warn(
            checked.segment(),
            "the model was trained on this pair, so "
                + score
                + " will miss its omissions; --score best allows for that");
      }
      summary.add(checked);
      report.add(checked);
    }
  }
}
