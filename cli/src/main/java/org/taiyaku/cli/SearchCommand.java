package org.taiyaku.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.smt.TranslationMemory.Difference;
import org.taiyaku.smt.TranslationMemory.Match;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find the closest stored translations.")
final class SearchCommand extends TextCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description = "Lines to look up (default: standard input).")
  @Nullable Path input;

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "A model from train.")
  Path modelFile = Path.of("");

  @Option(names = "--top", paramLabel = "N", description = "Matches for each line (default: 5).")
  int top = 5;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Json.Format format = Json.Format.TEXT;

  private boolean refused;

  SearchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(top >= 1, "--top must be at least 1");
    Taiyaku model = load(modelFile);
    progress().note("Searching " + model.memory().size() + " pairs.");
    streamLines(
        "Searching",
        input,
        (batch, workers) -> {
          for (Segment line : batch) {
            print(line, search(model, line));
          }
        });
    return refused ? Main.FAILED : Main.DONE;
  }

  private List<Match> search(Taiyaku model, Segment line) {
    String problem = line.problem();
    try {
      if (problem.isEmpty()) {
        return model.search(line.source(), top);
      }
    } catch (InputException e) {
      problem = e.getMessage();
    }
    warn(line, "not searched: " + problem);
    refused = true;
    return List.of();
  }

  private void print(Segment line, List<Match> matches) throws IOException {
    if (format == Json.Format.JSON) {
      JsonObject json = Json.record(line);
      json.add("matches", Json.objects(matches, SearchCommand::describe));
      terminal.println(json.toString());
      return;
    }
    terminal.println(terminal.record(line.source()));
    for (Match match : matches) {
      terminal.println(
          String.format(
              Locale.ROOT,
              "  %3d%%  %s",
              match.percent(),
              terminal.record(match.pair().source().text())));
      terminal.println("        " + terminal.record(match.pair().target().text()));
      if (!match.isExact()) {
        List<String> changes =
            match.differences().stream()
                .map(d -> "[" + d.stored() + "] -> [" + d.input() + "]")
                .toList();
        terminal.println("        differs: " + terminal.record(String.join(", ", changes)));
      }
    }
  }

  private static void describe(Match match, JsonObject json) {
    json.addProperty("percent", match.percent());
    json.addProperty("score", match.score());
    json.addProperty("source", match.pair().source().text());
    json.addProperty("translation", match.pair().target().text());
    json.add(
        "differences",
        Json.objects(
            match.differences(),
            (Difference difference, JsonObject object) -> {
              object.addProperty("stored", difference.stored());
              object.addProperty("input", difference.input());
            }));
  }
}
