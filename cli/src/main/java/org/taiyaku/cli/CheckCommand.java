package org.taiyaku.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.ShardedLearning;
import org.taiyaku.Taiyaku;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.project.OldVersion;
import org.taiyaku.cli.report.CheckReport;
import org.taiyaku.cli.report.CheckSummary;
import org.taiyaku.cli.report.CheckedSegment;
import org.taiyaku.cli.report.CsvReport;
import org.taiyaku.cli.report.Gate;
import org.taiyaku.cli.report.GithubReport;
import org.taiyaku.cli.report.HtmlReport;
import org.taiyaku.cli.report.JunitReport;
import org.taiyaku.cli.report.SarifReport;
import org.taiyaku.cli.report.TextReport;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.project.Project;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.rerank.OmissionDetector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Find what translations left out, added or changed, with a model or from the file alone.")
final class CheckCommand extends DivisibleCommand {

  enum Format {
    TEXT,
    JSON,
    HTML,
    SARIF,
    JUNIT,
    GITHUB,
    CSV
  }

  @Parameters(arity = "1..*", paramLabel = "PATH", description = PROJECT_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description =
          "A model from train, a pretrained translator, an encoder such as multilingual, or an encoder and one of the others (default: learn from the corpus itself).")
  List<Path> modelFiles = new ArrayList<>();

  @Option(names = "--back", paramLabel = "MODEL", description = BACK_HELP)
  @Nullable Path back;

  @Option(
      names = "--score",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES} (default: best).")
  OmissionDetector.Score score = OmissionDetector.Score.BEST;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (default) or html, worst first; or json, sarif, junit, github or csv, in input order.")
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

  @Mixin Gate gate = new Gate();

  @Mixin WordingOptions wording = new WordingOptions();

  @Option(
      names = "--since",
      paramLabel = "OLD",
      description = "Report only what changed since this older copy of the file or of the tree.")
  List<Path> since = new ArrayList<>();

  @Option(
      names = "--documents",
      description =
          "The files are running text, whose sentences are paired before they are checked.")
  boolean documents;

  private final CheckSummary summary = new CheckSummary();
  private double limit;
  private boolean warnedOfTraining;
  private OldVersion old = new OldVersion(List.of());
  private long unchanged;

  CheckCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean usesLanguages() {
    return true;
  }

  @Override
  int run() throws IOException {
    CheckOptions options = checkOptions();
    Optional<Project> project = project(files);
    requireUsage(!documents || project.isPresent(), "--documents takes a text and its translation");
    List<Path> inputs = project.map(Project::files).orElse(files);
    if (gate.acceptAll && gate.acceptedFile != null) {
      requireWritable(gate.acceptedFile, inputs);
    }
    gate.readAccepted();
    if (learns()) {
      checkAlone(project, options);
    } else {
      checkWith(loadModel(), project, options);
    }
    if (!since.isEmpty()) {
      progress().note(unchanged + " segments have not changed, and are not reported.");
    } else if (summary.segments == 0) {
      progress().warn(files.get(0) + ": there are no segments to check");
    }
    gate.writeAccepted(inputs);
    return exitCode();
  }

  private int exitCode() {
    if (gate.fails()) {
      return Main.OMISSION_FOUND;
    }
    return summary.unchecked > 0 ? Main.FAILED : Main.DONE;
  }

  @Override
  boolean learns() {
    return modelFiles.isEmpty();
  }

  @Override
  Taiyaku learn(ShardedLearning corpus, SharedValue<CheckOptions> options, boolean saved) {
    return corpus.toCheckItself(options);
  }

  @Override
  Taiyaku loadModel() throws IOException {
    return withBack(load(modelFiles), back);
  }

  @Override
  Answers answers(Taiyaku model, long before, CheckReport listener) throws IOException {
    CheckOptions options = checkOptions();
    gate.readAccepted();
    limit = model.threshold(options);
    CheckReport report = report(model.canAlign() ? model::align : null);
    CheckReport both =
        checked -> {
          report.add(checked);
          listener.add(checked);
        };
    return new Answers(
        checking(model, options, both),
        () -> {
          report.finish(summary);
          return exitCode();
        });
  }

  private BatchHandler checking(Taiyaku model, CheckOptions options, CheckReport report) {
    if (learns()) {
      return (shard, workers) ->
          add(shard, ShardedLearning.check(model, shard, options, workers), report);
    }
    return (batch, workers) -> {
      List<Segment> changed = batch.stream().filter(old::lacks).toList();
      unchanged += batch.size() - changed.size();
      add(changed, model.check(changed, options, workers), report);
    };
  }

  @Override
  CheckOptions checkOptions() throws IOException {
    requireUsage(top == null || top >= 1, "--top must be at least 1");
    requireUsage(
        !gate.acceptAll || gate.acceptedFile != null, "--accept-all needs --accepted FILE");
    requireUsage(
        threshold == null || !score.usesAligner() || (threshold >= 0 && threshold <= 1),
        "the score " + score + " is a probability, so --threshold must be from 0 to 1");
    requireUsage(back == null || !learns(), "--back needs -m");
    requireUsage(
        score.usesAligner() || !learns(),
        "--score " + score + " needs a neural model; give one with -m");
    CheckOptions options =
        CheckOptions.DEFAULT
            .withScore(score)
            .withSeed(seed)
            .withSyntax(wording.syntax())
            .withGlossary(wording.glossary(encoding));
    return checked(() -> threshold == null ? options : options.withThreshold(threshold));
  }

  private Optional<Project> project(List<Path> paths) throws IOException {
    return documents && paths.size() == 2 && paths.stream().noneMatch(Files::isDirectory)
        ? Optional.of(Project.ofDocuments(paths.get(0), paths.get(1), corpusOptions()))
        : Project.find(paths, corpusOptions());
  }

  /** Reads the older copy as the present one is read. What it lacks is new. */
  private void readOld(boolean isProject, @Nullable Taiyaku model) throws IOException {
    List<Path> paths = since;
    if (since.size() == 1 && Files.isDirectory(since.get(0))) {
      paths =
          files.stream().flatMap(file -> OldVersion.placeIn(since.get(0), file).stream()).toList();
    } else if (since.size() == 1 && files.size() == 2) {
      paths = List.of(files.get(0), since.get(0));
    } else {
      requireUsage(
          since.isEmpty() || since.size() == files.size(),
          "give --since one directory, or once for each file");
    }
    if (paths.isEmpty() || (paths.size() < files.size() && (!isProject || documents))) {
      return;
    }
    Optional<Project> project = project(paths);
    if (project.isEmpty()) {
      old = new OldVersion(uncheckedCorpus(paths).readAll());
    } else if (!project.get().parts().isEmpty()) {
      old =
          new OldVersion(
              read(project.get(), model).values().stream().flatMap(List::stream).toList());
    }
  }

  private void checkWith(Taiyaku model, Optional<Project> project, CheckOptions options)
      throws IOException {
    limit = model.threshold(options);
    readOld(project.isPresent(), model);
    CheckReport report = report(model.canAlign() ? model::align : null);
    BatchHandler handler = checking(model, options, report);
    if (project.isEmpty()) {
      streamCorpus("Checking", files, handler);
    } else {
      for (List<Segment> segments : suiting(model, read(project.get(), model))) {
        stream("Checking", Corpus.of(segments).open(), segments.size(), handler);
      }
    }
    report.finish(summary);
  }

  private Map<Language, List<Segment>> read(Project project, @Nullable Taiyaku model)
      throws IOException {
    try (Workers workers = workers(progress())) {
      return project.byLanguage(projectReader(model, documents, workers));
    }
  }

  /** The languages that a model can check. If there is none, it is left to refuse them. */
  private Collection<List<Segment>> suiting(Taiyaku model, Map<Language, List<Segment>> languages) {
    List<Language> others =
        languages.keySet().stream().filter(model.targetLanguage()::conflictsWith).toList();
    if (!others.isEmpty() && others.size() < languages.size()) {
      languages.keySet().removeAll(others);
      progress()
          .warn(
              "not checked, because the model is for "
                  + model.targetLanguage().name()
                  + ": "
                  + others.stream().map(Language::tag).collect(joining(", ")));
    }
    return languages.values();
  }

  /** Each language's segments learn from each other. */
  private void checkAlone(Optional<Project> project, CheckOptions options) throws IOException {
    readOld(project.isPresent(), null);
    List<Corpus> languages =
        project.isEmpty()
            ? List.of(corpus(files))
            : read(project.get(), null).values().stream().map(Corpus::of).toList();
    limit = options.threshold().orElse(OmissionDetector.DEFAULT_THRESHOLD);
    // Only the HTML report asks for links, so only it keeps each language's model.
    var models = new HashMap<String, Taiyaku>();
    CheckReport report =
        report(
            (source, target) -> Objects.requireNonNull(models.get(target)).align(source, target));
    try (Workers workers = workers(progress())) {
      boolean small = false;
      for (Corpus corpus : languages) {
        try (var shards = SegmentShards.read(corpus, workers)) {
          Taiyaku model =
              learn(new ShardedLearning(shards, tokenized, workers), () -> options, false);
          small |= ShardedLearning.isSmall(model);
          if (format == Format.HTML) {
            shards.forEach(shard -> shard.forEach(segment -> models.put(segment.target(), model)));
          }
          stream("Checking", shards, checking(model, options, report), workers);
        }
      }
      report.finish(summary);
      if (small && summary.unjudged > 0) {
        progress()
            .note(
                "Under "
                    + CorpusNorms.MIN_PAIRS
                    + " different segments teach too little to vouch for any. For a full check, run 'taiyaku fetch multilingual' and add -m multilingual.");
      }
    }
  }

  private CheckReport report(@Nullable BiFunction<String, String, AlignedPair> aligner) {
    String title =
        files.stream()
            .map(file -> String.valueOf(file.toAbsolutePath().normalize().getFileName()))
            .collect(joining(", "));
    return switch (format) {
      case TEXT -> new TextReport(terminal, top, limit);
      case HTML ->
          new HtmlReport(
              terminal, top, new HtmlReport.Heading(title, limit, score.usesAligner()), aligner);
      case JSON -> checked -> terminal.println(checked.toJson().toString());
      case SARIF -> new SarifReport(terminal);
      case JUNIT -> new JunitReport(terminal);
      case GITHUB -> new GithubReport(terminal);
      case CSV -> new CsvReport(terminal);
    };
  }

  private void add(List<Segment> segments, List<Check> checks, CheckReport report)
      throws IOException {
    for (int i = 0; i < segments.size(); i++) {
      if (!old.lacks(segments.get(i))) {
        unchanged++;
        continue;
      }
      CheckedSegment checked = gate.pass(segments.get(i), checks.get(i));
      checked.whyUnchecked().ifPresent(why -> warn(checked.segment(), "not checked: " + why));
      if (checked.check().seenInTraining() && !score.usesAligner() && !warnedOfTraining) {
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
