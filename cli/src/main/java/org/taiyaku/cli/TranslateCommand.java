package org.taiyaku.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Engine;
import org.taiyaku.NBestLists;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.cli.jvm.VectorApi;
import org.taiyaku.cli.output.Highlight;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.report.CheckReport;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.StatisticalModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Translate lines of text, or what a PO, XLIFF or other such file lacks.")
final class TranslateCommand extends DivisibleCommand {
  private static final int FILL_BATCH = 256;

  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description = "Lines of text, or a file to fill (default: standard input).")
  @Nullable Path input;

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "A model from train, or a pretrained one.")
  Path modelFile = Path.of("");

  @Option(names = "--back", paramLabel = "MODEL", description = BACK_HELP)
  @Nullable Path back;

  @Option(
      names = "--base",
      paramLabel = "FOLDER",
      description = "Where the model's base is, if it has moved.")
  @Nullable Path base;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Where to write the filled file.")
  @Nullable Path output;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES} (default: the model's best).")
  @Nullable Engine engine;

  @Option(
      names = "--rerank",
      paramLabel = "HOW",
      description = "The neural engine's reranking: none, atn, bt or both (default).")
  Reranker.@Nullable Mode reranking;

  @Option(
      names = "--beam",
      paramLabel = "N",
      description = "The width of the search (default for the neural engine: 20).")
  @Nullable Integer beam;

  @Option(
      names = "--nbest",
      paramLabel = "N",
      description = "Give up to N translations of each line, as text in Moses's format.")
  @Nullable Integer nBest;

  @Option(
      names = "--shortlist",
      description = "Speed the neural engine up by searching only likely words.")
  boolean shortlist;

  @Option(
      names = "--fallback",
      negatable = true,
      description =
          "Replace a neural translation that seems incomplete with a statistical one (default: yes, unless --engine, --rerank or --shortlist is given).")
  @Nullable Boolean fallback;

  @Option(
      names = "--weights",
      paramLabel = "NAME",
      description = "The statistical score: tuned (default) or noisy-channel.")
  StatisticalModel.Weights weights = StatisticalModel.Weights.TUNED;

  @Option(names = "--explain", description = "Show the steps of a statistical translation.")
  boolean explain;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), or json with each word's omission score.")
  Json.Format format = Json.Format.TEXT;

  @Option(
      names = "--min-confidence",
      paramLabel = "P",
      description = "Leave a translation empty if its confidence is below P, from 0 to 1.")
  double minConfidence;

  @Option(
      names = "--force",
      description = "Replace OUT although finished translations in it would be lost.")
  boolean force;

  @Mixin WordingOptions wording = new WordingOptions();

  private boolean refused;
  private int withheld;
  private int replaced;

  TranslateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    TranslateOptions asked = asked();
    boolean fills = input != null && Corpus.canFill(input);
    requireUsage(
        fills || output == null,
        "-o is for a file that can be filled, such as PO or XLIFF; other results go to standard output");
    requireUsage(!fills || output != null, "this kind of file needs -o for the filled copy");
    requireUsage(
        !fills || (format == Json.Format.TEXT && nBest == null && !explain),
        "--format, --nbest and --explain do not apply to filling a file");
    Taiyaku model = loadModel(asked);
    TranslateOptions options = withImpliedEngine(asked, model);
    if (input != null && output != null) {
      fill(model, options, input, output);
    } else {
      warnOfLanguages(model);
      streamLines(
          "Translating", input, (batch, workers) -> translate(model, options, batch, workers));
    }
    if (withheld > 0) {
      progress().note("Left " + withheld + " empty, for a confidence below " + minConfidence + ".");
    }
    if (replaced > 0) {
      progress()
          .note(
              "The statistical fallback stood in for the neural engine in "
                  + replaced
                  + " of the translations.");
    }
    return exitCode();
  }

  private int exitCode() {
    return refused ? Main.FAILED : Main.DONE;
  }

  private TranslateOptions asked() throws IOException {
    return checked(this::options)
        .withSyntax(wording.syntax())
        .withGlossary(wording.glossary(encoding));
  }

  @Override
  Taiyaku loadModel() throws IOException {
    return loadModel(asked());
  }

  private Taiyaku loadModel(TranslateOptions asked) throws IOException {
    // Compiling the kernels would cost a statistical engine a fifth of its start, for nothing.
    boolean surelyNeural =
        engine == Engine.NEURAL || asksForNeural() || Files.isDirectory(locate(modelFile));
    if (surelyNeural) {
      VectorApi.warmUpInBackground();
    }
    Taiyaku loaded = load(modelFile);
    Engine used = loaded.engine(withImpliedEngine(asked, loaded));
    if (used == Engine.NEURAL && !surelyNeural) {
      VectorApi.warmUpInBackground();
    }
    Taiyaku model = withBack(used == Engine.NEURAL ? withBase(loaded, base) : loaded, back);
    if (engine == null) {
      progress().note("Using the " + used + " engine.");
    }
    requireUsage(
        !explain || used != Engine.NEURAL || model.baseName().isPresent(),
        "--explain needs a statistical engine, such as --engine example");
    if (asksForNeural() && used != Engine.NEURAL) {
      progress().warn("--rerank, --shortlist and --fallback apply only to the neural engine");
    }
    return model;
  }

  @Override
  Answers answers(Taiyaku model, long before, CheckReport listener) throws IOException {
    TranslateOptions options = withImpliedEngine(asked(), model);
    return new Answers(
        (batch, workers) -> translate(model, options, batch, workers), this::exitCode);
  }

  private boolean asksForNeural() {
    return reranking != null || shortlist || Boolean.TRUE.equals(fallback);
  }

  private TranslateOptions options() {
    TranslateOptions options =
        TranslateOptions.DEFAULT
            .withWeights(weights)
            .withShortlist(shortlist)
            .withMinConfidence(minConfidence);
    options = reranking == null ? options : options.withReranking(reranking);
    options = engine == null ? options : options.withEngine(engine);
    options = fallback == null ? options : options.withFallback(fallback);
    options = beam == null ? options : options.withBeam(beam);
    return nBest == null ? options : options.withNBest(nBest);
  }

  /** An option that only one kind of engine has would do nothing if the default were the other. */
  private TranslateOptions withImpliedEngine(TranslateOptions options, Taiyaku model) {
    boolean neural = model.engine(options) == Engine.NEURAL;
    boolean asksForOther =
        neural
            ? (explain && model.baseName().isEmpty()) || weights != StatisticalModel.Weights.TUNED
            : asksForNeural();
    Engine other = neural ? Engine.EXAMPLE : Engine.NEURAL;
    return engine == null && asksForOther && model.engines().contains(other)
        ? options.withEngine(other)
        : options;
  }

  private void translate(
      Taiyaku model, TranslateOptions options, List<Segment> lines, Workers workers)
      throws IOException {
    List<Segment> named =
        lines.stream()
            .map(line -> line.withMetadata(line.metadata().withLanguages(from, to)))
            .toList();
    List<Translation> translations = model.translateSegments(named, options, workers);
    boolean checks = format == Json.Format.JSON || (terminal.outIsTerminal() && nBest == null);
    CheckOptions checking =
        CheckOptions.MACHINE_TRANSLATION
            .withGlossary(options.glossary())
            .withSyntax(options.syntax());
    List<Check> found =
        checks ? model.checkTranslations(translations, checking, workers) : List.of();
    for (int i = 0; i < lines.size(); i++) {
      Segment line = lines.get(i);
      Translation translation = translations.get(i);
      report(line, translation);
      if (format == Json.Format.JSON) {
        terminal.println(json(line, translation, found.get(i)).toString());
      } else {
        printText(line, translation, checks ? found.get(i) : null);
      }
    }
  }

  private void report(Segment segment, Translation translation) {
    translation.warnings().forEach(warning -> warn(segment, warning));
    refused |= translation.status() == Translation.Status.REFUSED;
    replaced += translation.status() == Translation.Status.FALLBACK ? 1 : 0;
    withheld += translation.status() == Translation.Status.WITHHELD ? 1 : 0;
  }

  private void printText(Segment line, Translation translation, @Nullable Check check)
      throws IOException {
    if (nBest == null) {
      terminal.println(terminal.record(translation.text()));
    } else {
      for (Translation.Alternative alternative : translation.nBest()) {
        terminal.println(terminal.record(NBestLists.format(line.line() - 1, alternative)));
      }
    }
    if (check != null && translation.status() == Translation.Status.FALLBACK) {
      terminal.println("  from the statistical fallback");
    }
    if (check != null && check.status() == Check.Status.OMISSION) {
      terminal.println("  may leave out: " + Highlight.omissions(check, terminal));
    }
    if (check != null && !translation.unknownWords().isEmpty()) {
      terminal.println(
          "  unknown words: " + terminal.record(String.join(" ", translation.unknownWords())));
    }
    for (String step : explain ? translation.explanation() : List.<String>of()) {
      terminal.println("  " + terminal.record(step));
    }
  }

  private JsonObject json(Segment line, Translation translation, Check check) {
    JsonObject json = Json.translation(line, translation, check);
    if (nBest != null) {
      JsonArray alternatives = Json.alternatives(translation.nBest());
      json.add("nbest", alternatives);
    }
    if (explain) {
      json.add("explanation", Json.strings(translation.explanation()));
    }
    return json;
  }

  private void fill(Taiyaku model, TranslateOptions options, Path file, Path copy)
      throws IOException {
    List<Path> inputs =
        Stream.of(modelFile, wording.glossaryFile).filter(Objects::nonNull).toList();
    requireWritable(copy, inputs);
    Filler filler = Filler.of(file, copy, corpusOptions());
    if (to.isEmpty()
        && model.targetLanguage().isKnown()
        && filler.untranslated().stream()
            .allMatch(unit -> unit.metadata().targetLanguage().isEmpty())) {
      // The language decides the plural forms of a file that names none.
      filler =
          Filler.of(file, copy, corpusOptions().withLanguages(from, model.targetLanguage().tag()));
    }
    if (!force) {
      filler.requireNothingLost();
    }
    List<Segment> filled =
        filler.alsoMadeFrom(inputs).write(drafts(model, options, filler.untranslated()));
    if (filler.marksForReview()) {
      progress()
          .note("Filled " + filled.size() + " targets and marked them for review in " + copy + ".");
    } else {
      progress()
          .note(
              "Filled "
                  + filled.size()
                  + " targets in "
                  + copy
                  + ", which has no mark for review.");
      filled.stream()
          .map(Segment::id)
          .filter(id -> !id.isEmpty())
          .distinct()
          .forEach(id -> progress().note("  " + id));
    }
  }

  private List<Filler.Draft> drafts(Taiyaku model, TranslateOptions options, List<Segment> units) {
    var drafts = new ArrayList<Filler.Draft>();
    try (Workers workers = workers(progress().withoutStages())) {
      for (int first = 0; first < units.size(); first += FILL_BATCH) {
        progress().update("Translating", first, units.size());
        List<Segment> batch = units.subList(first, Math.min(units.size(), first + FILL_BATCH));
        for (Translation translation : model.translateSegments(batch, options, workers)) {
          report(units.get(drafts.size()), translation);
          drafts.add(translation.draft());
        }
      }
    }
    return drafts;
  }
}
