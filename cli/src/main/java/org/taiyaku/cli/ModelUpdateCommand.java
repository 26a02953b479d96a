package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.UpdateLock;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that changes a model's memory in place, by a corpus. */
abstract class ModelUpdateCommand extends TextCommand {
  @Parameters(arity = "1..2", paramLabel = "CORPUS", description = CORPUS_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "The model to change.")
  Path modelFile = Path.of("");

  ModelUpdateCommand(Terminal terminal) {
    super(terminal);
  }

  abstract Taiyaku change(Taiyaku model, List<Segment> segments, Workers workers);

  /** Saves the changed model, and says what happened to so many more entries, or fewer. */
  abstract void finish(Taiyaku changed, int growth) throws IOException;

  @Override
  @SuppressWarnings("try") // The lock is only held.
  final int run() throws IOException {
    List<Segment> segments = corpus(files).readAll();
    requireWritable(modelFile.toRealPath(), files);
    try (var lock = UpdateLock.on(modelFile);
        Workers workers = workers(progress())) {
      Taiyaku before = load(modelFile);
      Taiyaku after = change(before, segments, workers);
      finish(after, size(after) - size(before));
    }
    return Main.DONE;
  }

  @Override
  boolean usesLanguages() {
    return true;
  }

  static int size(Taiyaku model) {
    return model.memory().entries().size();
  }
}
