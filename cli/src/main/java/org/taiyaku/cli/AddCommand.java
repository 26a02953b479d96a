package org.taiyaku.cli;

import java.io.IOException;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Add corrected pairs to a model's memory, with no retraining.")
final class AddCommand extends ModelUpdateCommand {
  @Option(names = "--replace", description = "Also remove the translations that they outrank.")
  boolean replace;

  AddCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Taiyaku change(Taiyaku model, List<Segment> segments, Workers workers) {
    return replace ? model.replace(segments, workers) : model.add(segments, workers);
  }

  @Override
  void finish(Taiyaku changed, int growth) throws IOException {
    save(changed, modelFile, files);
    String done =
        replace
            ? "Replaced the older translations"
            : growth > 0 ? "Added " + growth : "Made corrections of pairs that were stored already";
    progress().note(done + "; the memory now holds " + size(changed) + " pairs.");
  }
}
