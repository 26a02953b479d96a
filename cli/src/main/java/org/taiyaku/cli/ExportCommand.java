package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write a model's memory as TMX, TSV or XLIFF.")
final class ExportCommand extends TextCommand {
  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "A model from train.")
  Path modelFile = Path.of("");

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The file to write, ending in .tmx, .tsv, .xlf or .xliff.")
  Path output = Path.of("");

  @Option(names = "--force", description = "Replace a file that has pairs which the memory lacks.")
  boolean force;

  ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireWritable(output, List.of(modelFile));
    Taiyaku model =
        Taiyaku.load(locate(modelFile)).withLanguages(Language.of(from), Language.of(to));
    List<Segment> entries = model.memory().entries();
    if (!force && Files.exists(output) && Files.size(output) > 0) {
      requireNothingLost(entries);
    }
    model.export(output);
    if (!model.sourceLanguage().isKnown() || !model.targetLanguage().isKnown()) {
      progress().note("The model does not know both its languages; --from and --to name them.");
    }
    progress().note("Wrote " + entries.size() + " pairs to " + output + ".");
    return Main.DONE;
  }

  private void requireNothingLost(List<Segment> entries) throws IOException {
    Set<List<String>> kept = entries.stream().map(ExportCommand::texts).collect(Collectors.toSet());
    List<Segment> lost;
    try {
      lost =
          Corpus.of(output).readAll().stream()
              .filter(
                  old -> old.hasProblem() || !(old.target().isBlank() || kept.contains(texts(old))))
              .toList();
    } catch (InputException e) {
      String problem = "the output may hold other pairs, and cannot be read: " + e.getMessage();
      throw new InputException(Kind.WOULD_LOSE_WORK, "", 0, problem, e);
    }
    if (!lost.isEmpty()) {
      String count = lost.size() == 1 ? "a pair" : lost.size() + " pairs";
      throw new InputException(
          Kind.WOULD_LOSE_WORK,
          output.toString(),
          lost.get(0).line(),
          "replacing the file would lose " + count + " that the memory lacks");
    }
  }

  private static List<String> texts(Segment segment) {
    return List.of(segment.source(), segment.target());
  }
}
