package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.check.Document;
import org.taiyaku.cli.output.ProgressBar;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.project.ProjectReader;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.tensor.Precision;
import picocli.CommandLine.Option;

/** A command that reads the user's text, with the options that all such commands take. */
abstract class TextCommand extends Subcommand {
  static final String CORPUS_HELP =
      "A source's file and its translation's, or one bilingual file such as TSV, TMX, PO or XLIFF.";
  static final String PROJECT_HELP =
      CORPUS_HELP + " Or any number of a project's files and directories.";
  static final String BACK_HELP = "A model of the opposite direction, whose scores show omissions.";
  static final int BATCH = 256;

  @Option(names = "--tokenized", description = "The text, in and out, is tokens between spaces.")
  boolean tokenized;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of plain text (default: UTF-8).")
  Charset encoding = UTF_8;

  @Option(
      names = "--from",
      paramLabel = "LANGUAGE",
      description =
          "The source language, or its column: chosen from a file that has several, and named for one that names none.")
  String from = "";

  @Option(
      names = "--to",
      paramLabel = "LANGUAGE",
      description = "The target language, likewise. A new file or a pretrained model is given it.")
  String to = "";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use (default: all cores). Results are the same.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed, where the command draws random numbers (default: 1).")
  long seed = 1;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress or notes, only warnings and errors.")
  boolean quiet;

  private @Nullable ProgressBar progress;

  /** Handles the records that have arrived. */
  @FunctionalInterface
  interface BatchHandler {
    void accept(List<Segment> batch, Workers workers) throws IOException;
  }

  TextCommand(Terminal terminal) {
    super(terminal);
  }

  final ProgressBar progress() {
    if (progress == null) {
      progress = new ProgressBar(terminal, quiet, System::nanoTime);
    }
    return progress;
  }

  final Workers workers(Progress watcher) {
    return checked(() -> new Workers(threads, watcher));
  }

  final Corpus.Options corpusOptions() {
    return Corpus.Options.DEFAULT.withCharset(encoding).withLanguages(from, to);
  }

  final Corpus corpus(List<Path> files) throws IOException {
    Corpus corpus = uncheckedCorpus(files);
    checkLanguages(List.of(files));
    return corpus;
  }

  /** Sees that --from and --to choose something in one of the corpora, and contradict none. */
  final void checkLanguages(List<List<Path>> corpora) throws IOException {
    boolean heeded =
        Stream.of(from, to)
            .allMatch(name -> name.isEmpty() || (usesLanguages() && Language.of(name).isKnown()));
    for (List<Path> files : corpora) {
      if (files.size() == 2) {
        Path source = files.get(0);
        Path target = files.get(1);
        boolean inOrder = isIn(from, source, target) || isIn(to, target, source);
        requireUsage(
            inOrder || !(isIn(from, target, source) || isIn(to, source, target)),
            "the first file is the source, which --from and --to contradict; give "
                + target
                + " first");
        heeded |= inOrder;
      } else if (files.size() == 1 && from.isEmpty() && to.isEmpty()) {
        noteOrderOfColumns(files.get(0));
      } else if (files.size() == 1 && !heeded) {
        var file = new InputFile(files.get(0), corpusOptions());
        heeded = file.format().namesLanguages(file);
      }
    }
    if (!heeded) {
      progress()
          .warn(
              "--from and --to choose nothing: the input names no such language, and its first side is the source");
    }
  }

  /** Only their order says which column is the source, and English is more often the source. */
  private void noteOrderOfColumns(Path path) throws IOException {
    var file = new InputFile(path, corpusOptions());
    if (!file.isRegular()
        || !(file.format().layout() == Format.Layout.TABLE || file.extension().equals("tsv"))) {
      return;
    }
    try (Corpus.Reader rows = Corpus.of(path, corpusOptions()).open()) {
      Segment.Metadata first = rows.hasNext() ? rows.next().metadata() : Segment.Metadata.NONE;
      Language source = Language.of(first.sourceLanguage());
      if (source.isKnown() && Language.of(first.targetLanguage()).code().equals("en")) {
        progress()
            .note(
                "Taking "
                    + source.name()
                    + " for the source; --from en reads "
                    + path
                    + " the other way.");
      }
    }
  }

  /** Whether the command records the languages in a model, or compares them with a model's. */
  boolean usesLanguages() {
    return false;
  }

  /** Whether a language stands in one file's name and not the other's, as in corpus.ja. */
  private static boolean isIn(String language, Path file, Path other) {
    Pattern part =
        Pattern.compile("(?i)(?<![a-z])" + Pattern.quote(language.replace('_', '-')) + "(?![a-z])");
    Predicate<String> names = name -> part.matcher(name.replace('_', '-')).find();
    // Both names in corpus.ja-en.ja and corpus.ja-en.en hold both languages, so what they share is
    // left out.
    String name = file.toString();
    String otherName = other.toString();
    int shared = Math.max(0, Arrays.mismatch(name.toCharArray(), otherName.toCharArray()));
    while (shared > 0 && Character.isLetter(name.charAt(shared - 1))) {
      shared--;
    }
    return !language.isEmpty()
        && names.test(name.substring(shared))
        && !names.test(otherName.substring(shared));
  }

  /** For a command whose input is in one language. */
  final void warnOfLanguages(Taiyaku model) {
    if (!(from.isEmpty() || Language.of(from).isSameAs(model.sourceLanguage()))
        || !(to.isEmpty() || Language.of(to).isSameAs(model.targetLanguage()))) {
      progress()
          .warn(
              "--from and --to choose nothing in plain text; a model works in the direction of its training");
    }
  }

  final Corpus uncheckedCorpus(List<Path> files) {
    requireUsage(files.size() <= 2, "a corpus is one file or two, not " + files.size());
    return files.size() == 1
        ? Corpus.of(files.get(0), corpusOptions())
        : Corpus.of(files.get(0), files.get(1), corpusOptions());
  }

  /** Pairs documents with the model, if there is one. */
  final ProjectReader projectReader(@Nullable Taiyaku model, boolean alwaysPairs, Workers workers) {
    return new ProjectReader(
        (source, target) ->
            model == null
                ? Taiyaku.pairDocuments(source, target, tokenized, workers)
                : model.pair(source, target, workers),
        alwaysPairs);
  }

  final Document document(Path file, boolean sentencePerLine) throws IOException {
    return sentencePerLine
        ? Document.ofSentences(file.toString(), Corpus.readLines(file, encoding))
        : Document.read(file, Corpus.Options.DEFAULT.withCharset(encoding));
  }

  /** How a pretrained model holds its weights. */
  Precision precision() {
    return Precision.FLOAT32;
  }

  /** A model. If it is a pretrained translator, it writes the language of --to. */
  final Taiyaku load(Path model) throws IOException {
    return open(model).into(Language.of(to));
  }

  /** A model with its base, if it has one: from the given place, or where the model says. */
  final Taiyaku withBase(Taiyaku model, @Nullable Path base) throws IOException {
    requireUsage(
        base == null || model.baseName().isPresent(),
        "--base is for a model that was trained with it");
    if (model.baseName().isEmpty()) {
      return model;
    }
    Path folder = locate(base == null ? Path.of(model.baseName().get()) : base);
    if (!Files.isDirectory(folder)) {
      throw new IOException(
          folder + ": the model's base is not there; translate --base names its folder");
    }
    try (Workers workers = workers(progress())) {
      return model.withBase(folder, precision(), workers);
    }
  }

  final Taiyaku withBack(Taiyaku model, @Nullable Path back) throws IOException {
    return back == null ? model : model.withBackModel(withBase(open(back), null));
  }

  final Taiyaku open(Path model) throws IOException {
    Path path = locate(model);
    Taiyaku loaded;
    try (Workers workers = workers(progress())) {
      loaded = Taiyaku.load(path, precision(), workers);
    }
    if (precision() == Precision.INT8 && !Files.isDirectory(path) && loaded.baseName().isEmpty()) {
      progress().note("--int8 leaves " + model + " as it is, since it is not pretrained.");
    }
    if (!Files.isDirectory(path) && loaded.wasTrainedTokenized() != tokenized) {
      progress()
          .warn(
              model
                  + " was trained "
                  + (tokenized ? "without" : "with")
                  + " --tokenized, and may not know words that are cut another way");
    }
    return loaded.withTokenized(tokenized);
  }

  /** One model, or a model and an encoder in either order. */
  final Taiyaku load(List<Path> models) throws IOException {
    requireUsage(models.size() <= 2, "-m may be given twice at most");
    Taiyaku first = load(models.get(0));
    if (models.size() == 1) {
      return first;
    }
    Taiyaku second = load(models.get(1));
    requireUsage(
        first.hasEncoder() != second.hasEncoder(),
        "of two models, exactly one must be an encoder such as multilingual");
    return second.hasEncoder() ? first.withEncoder(second) : second.withEncoder(first);
  }

  /** Streams the lines of a file, or of standard input if there is none. */
  final void streamLines(String stage, @Nullable Path input, BatchHandler handler)
      throws IOException {
    if (input == null || input.toString().equals("-")) {
      stream(stage, Corpus.lines(terminal.in(), "standard input", encoding), 0, handler);
    } else {
      stream(stage, Corpus.lines(input, encoding), countLines(input), handler);
    }
  }

  /** Streams a corpus. Only a pair of files has a length that is known in advance. */
  final void streamCorpus(String stage, List<Path> files, BatchHandler handler) throws IOException {
    stream(stage, corpus(files).open(), files.size() == 2 ? countLines(files.get(0)) : 0, handler);
  }

  /**
   * Answers each record as soon as it arrives, and in batches when they arrive faster than that.
   */
  final void stream(String stage, Corpus.Reader records, long total, BatchHandler handler)
      throws IOException {
    try (records;
        Workers workers = workers(progress().withoutStages())) {
      long done = 0;
      while (records.hasNext()) {
        List<Segment> batch = records.nextBatch(BATCH);
        if (total > 0) {
          progress().update(stage, done, total);
        }
        handler.accept(batch, workers);
        terminal.flush();
        done += batch.size();
        if (records.ready()) {
          progress().update(stage, done, total);
        }
      }
    }
  }

  /** Answers the shards that a model was learned from. */
  final void stream(
      String stage, LocalShards<List<Segment>> shards, BatchHandler handler, Workers workers)
      throws IOException {
    long done = 0;
    for (List<Segment> shard : shards) {
      progress().update(stage, done++, shards.count());
      handler.accept(shard, workers.with(progress().withoutStages()));
      terminal.flush();
    }
  }

  /** For the progress bar. A pipe cannot be read twice, so its length stays unknown. */
  private long countLines(Path file) throws IOException {
    long lines = 0;
    if (!quiet && Files.isRegularFile(file)) {
      try (var in = Files.newInputStream(file)) {
        var buffer = new byte[1 << 16];
        for (int length; (length = in.read(buffer)) > 0; ) {
          for (int i = 0; i < length; i++) {
            lines += buffer[i] == '\n' ? 1 : 0;
          }
        }
      }
    }
    return lines;
  }

  final void warn(Segment segment, String problem) {
    progress().warn(segment.location() + ": " + problem);
  }

  /** Saves a model so that it is no more readable than any of the files that went into it. */
  final void save(Taiyaku model, Path output, List<Path> inputs) throws IOException {
    Audience before = Audience.of(List.of(output));
    boolean replaces = Files.exists(output);
    AtomicFiles.write(output, Audience.of(inputs), model::save);
    if (replaces && !Audience.of(List.of(output)).equals(before)) {
      progress().warn(output + " now holds private text, so fewer users can read it");
    }
  }

  /** Fails before long work if the output cannot be written, or is one of the inputs. */
  final void requireWritable(Path output, List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      requireUsage(
          !(Files.exists(output) && Files.exists(input) && Files.isSameFile(output, input)),
          "the output " + output + " is also an input, and would be overwritten");
    }
    AtomicFiles.requireWritable(output);
  }
}
