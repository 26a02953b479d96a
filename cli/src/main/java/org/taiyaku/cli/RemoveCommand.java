package org.taiyaku.cli;

import java.io.IOException;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Remove pairs from a model's memory.")
final class RemoveCommand extends ModelUpdateCommand {
  @Option(
      names = "--any-translation",
      description = "Remove every translation of each source, not only the one given.")
  boolean anyTranslation;

  RemoveCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Taiyaku change(Taiyaku model, List<Segment> segments, Workers workers) {
    if (anyTranslation) {
      return model.remove(
          segments.stream().map(s -> s.withTexts(s.source(), "")).toList(), workers);
    }
    // To the library an empty translation means any, and a catalogue has many by accident.
    List<Segment> pairs =
        segments.stream()
            .filter(s -> s.hasProblem() || s.state() != Segment.State.UNTRANSLATED)
            .toList();
    if (pairs.size() < segments.size()) {
      progress()
          .warn(
              "skipped "
                  + (segments.size() - pairs.size())
                  + " with no translation; --any-translation removes a source whatever it has");
    }
    return model.remove(pairs, workers);
  }

  @Override
  void finish(Taiyaku changed, int growth) throws IOException {
    if (growth == 0) {
      progress().warn("the memory holds none of these pairs, so nothing was removed");
      return;
    }
    // Nothing of the corpus enters the model, so its mode does not matter.
    save(changed, modelFile, List.of());
    progress().note("Removed " + -growth + "; the memory now holds " + size(changed) + " pairs.");
  }
}
