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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Audit;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.project.Project;
import org.taiyaku.rerank.OmissionDetector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Find what translations left out, added or changed, with a model or from the file alone.")
final class CheckCommand extends TextCommand {

  enum Format {
    TEXT,
    JSON,
    HTML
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

  @Option(names = "--fail-on-omission", description = "The same as --fail-on omission.")
  boolean failOnOmission;

  @Option(
      names = "--fail-on",
      split = ",",
      paramLabel = "KIND",
      description =
          "Exit with 3 if a segment has one of these, and it is not accepted: ${COMPLETION-CANDIDATES}.")
  List<FailOn> failOn = new ArrayList<>();

  @Option(
      names = "--accepted",
      paramLabel = "FILE",
      description = "Findings that someone has reviewed and accepted.")
  @Nullable Path acceptedFile;

  @Option(names = "--accept-all", description = "Add this run's findings to the --accepted file.")
  boolean acceptAll;

  @Option(
      names = "--glossary",
      paramLabel = "FILE",
      description = "Terms that the translations must follow: TSV, CSV or TBX.")
  @Nullable Path glossaryFile;

  @Option(
      names = "--variable",
      paramLabel = "REGEX",
      description = "Also take whatever matches for a variable, which a translation must keep.")
  List<Pattern> variables = new ArrayList<>();

  @Option(
      names = "--documents",
      description =
          "The files are running text, whose sentences are paired before they are checked.")
  boolean documents;

  private final CheckSummary summary = new CheckSummary();
  private double limit;
  private boolean warnedOfTraining;
  private boolean fails;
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
    requireUsage(back == null || !modelFiles.isEmpty(), "--back needs -m");
    CheckOptions options = options();
    Optional<Project> project =
        documents && files.size() == 2 && files.stream().noneMatch(Files::isDirectory)
            ? Optional.of(Project.ofDocuments(files.get(0), files.get(1), corpusOptions()))
            : Project.find(files, corpusOptions());
    requireUsage(!documents || project.isPresent(), "--documents takes a text and its translation");
    List<Path> inputs = project.map(Project::files).orElse(files);
    if (acceptedFile != null) {
      if (acceptAll) {
        requireWritable(acceptedFile, inputs);
      }
      accepted = AcceptedFile.read(acceptedFile, acceptAll);
    }
    if (failOnOmission) {
      failOn.add(FailOn.OMISSION);
    }
    if (modelFiles.isEmpty()) {
      checkAlone(project, options);
    } else {
      checkWith(withBack(load(modelFiles), back), project, options);
    }
    if (summary.segments == 0) {
      progress().warn(files.get(0) + ": there are no segments to check");
    }
    if (acceptAll && acceptedFile != null) {
      accepted.write(acceptedFile, inputs);
    }
    if (fails) {
      return Main.OMISSION_FOUND;
    }
    return summary.unchecked > 0 ? Main.FAILED : Main.DONE;
  }

  private CheckOptions options() throws IOException {
    MessageSyntax syntax = MessageSyntax.ANY;
    for (Pattern variable : variables) {
      syntax = syntax.withVariable(variable);
    }
    CheckOptions options =
        CheckOptions.DEFAULT
            .withScore(score)
            .withSeed(seed)
            .withSyntax(syntax)
            .withGlossary(
                glossaryFile == null ? Glossary.EMPTY : Glossary.read(glossaryFile, encoding));
    return checked(() -> threshold == null ? options : options.withThreshold(threshold));
  }

  private void checkWith(Taiyaku model, Optional<Project> project, CheckOptions options)
      throws IOException {
    limit = model.threshold(options);
    CheckReport report = report(model::align);
    BatchHandler handler =
        (batch, workers) -> add(batch, model.check(batch, options, workers), report);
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
    requireUsage(
        score.usesAligner(), "--score " + score + " needs a neural model; give one with -m");
    Collection<List<Segment>> languages =
        project.isEmpty() ? List.of(corpus(files).readAll()) : read(project.get(), null).values();
    try (Workers workers = workers(progress())) {
      // Only the HTML report asks for links, so only it keeps each language's aligner.
      var audits = new HashMap<String, Audit>();
      CheckReport report = null;
      boolean small = false;
      for (List<Segment> segments : languages) {
        Audit audit = Taiyaku.checkCorpus(segments, options, tokenized, workers);
        limit = audit.threshold();
        small |= audit.isSmall();
        if (format == Format.HTML) {
          audit.checks().forEach(check -> audits.put(check.translation(), audit));
        }
        if (report == null) {
          report =
              report(
                  (source, target) ->
                      Objects.requireNonNull(audits.get(target)).align(source, target));
        }
        add(segments, audit.checks(), report);
      }
      Objects.requireNonNull(report).finish(summary);
      if (small && summary.unjudged > 0) {
        progress()
            .note(
                "Under "
                    + CorpusNorms.MIN_PAIRS
                    + " different segments teach too little to vouch for any. For a full check, run 'taiyaku fetch multilingual' and add -m multilingual.");
      }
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
      var checked = CheckedSegment.of(segments.get(i), check, accepted.findings);
      if (acceptAll && checked.isFlagged()) {
        accepted.add(checked);
      }
      fails |=
          failsOn(
              acceptAll ? CheckedSegment.of(segments.get(i), check, accepted.findings) : checked);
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

  private boolean failsOn(CheckedSegment checked) {
    return failOn.stream().anyMatch(reason -> reason.applies(checked));
  }
}
