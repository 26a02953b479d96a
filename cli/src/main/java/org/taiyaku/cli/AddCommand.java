package org.taiyaku.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Add corrected pairs to a model's memory, with no retraining.")
final class AddCommand extends TextCommand {
  @Parameters(arity = "1..2", paramLabel = "CORPUS", description = CORPUS_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "The model to change.")
  Path modelFile = Path.of("");

  AddCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    List<Segment> corrections = corpus(files).readAll();
    requireWritable(modelFile.toRealPath(), files);
    // Two adds at once would each save a model that lacks the other's pairs.
    try (var lock = FileChannel.open(Path.of(modelFile.toRealPath() + ".lock"), CREATE, WRITE);
        Workers workers = workers(progress())) {
      lock.lock();
      Taiyaku before = load(modelFile);
      Taiyaku after = before.add(corrections, workers);
      after.save(modelFile);
      int size = after.memory().size();
      progress()
          .note(
              "Added "
                  + (size - before.memory().size())
                  + "; the memory now holds "
                  + size
                  + " pairs.");
    }
    return Main.DONE;
  }
}
