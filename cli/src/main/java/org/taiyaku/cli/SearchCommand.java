package org.taiyaku.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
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

  @Option(
      names = "--min-score",
      paramLabel = "PERCENT",
      description = "Leave out matches below this, from 0 to 100 (default: 1).")
  int minPercent = 1;

  @Option(
      names = "--concordance",
      description = "Find each line as a phrase inside stored sources and translations.")
  boolean concordance;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Json.Format format = Json.Format.TEXT;

  private boolean refused;

  SearchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    requireUsage(top >= 1, "--top must be at least 1");
    requireUsage(minPercent >= 0 && minPercent <= 100, "--min-score must be from 0 to 100");
    Taiyaku model = load(modelFile);
    progress().note("Searching " + model.memory().entries().size() + " pairs.");
    warnOfLanguages(model);
    streamLines(
        "Searching",
        input,
        (batch, workers) -> {
          for (Segment line : batch) {
            if (concordance) {
              var found = search(line, phrase -> model.memory().concordance(phrase, top));
              print(line, found, Json::describeEntry, entry -> print("-", entry));
            } else {
              var found = search(line, text -> model.search(text, top, minPercent));
              print(line, found, Json::describeMatch, this::print);
            }
          }
        });
    return refused ? Main.FAILED : Main.DONE;
  }

  private <T> List<T> search(Segment line, Function<String, List<T>> finder) {
    String problem = line.problem();
    try {
      if (problem.isEmpty()) {
        return finder.apply(line.source());
      }
    } catch (InputException e) {
      problem = e.getMessage();
    }
    warn(line, "not searched: " + problem);
    refused = true;
    return List.of();
  }

  private interface Printer<T> {
    void print(T result) throws IOException;
  }

  private <T> void print(
      Segment line, List<T> results, BiConsumer<T, JsonObject> asJson, Printer<T> asText)
      throws IOException {
    if (format == Json.Format.JSON) {
      JsonObject json = Json.record(line);
      json.add("matches", Json.objects(results, asJson));
      terminal.println(json.toString());
      return;
    }
    terminal.println(terminal.record(line.source()));
    for (T result : results) {
      asText.print(result);
    }
  }

  private void print(Match match) throws IOException {
    print(match.percent() + "%", match.entry());
    if (!match.isExact()) {
      List<String> changes =
          match.differences().stream()
              .map(d -> "[" + d.stored() + "] -> [" + d.input() + "]")
              .toList();
      printDetail("differs: " + String.join(", ", changes));
    }
  }

  private void print(String label, Segment entry) throws IOException {
    terminal.println(String.format(Locale.ROOT, "%6s  %s", label, terminal.record(entry.source())));
    printDetail(entry.target());
    var notes =
        new ArrayList<String>(entry.metadata().correction() ? List.of("correction") : List.of());
    Json.facts(entry).forEach((name, value) -> notes.add(name + ": " + value));
    if (!notes.isEmpty()) {
      printDetail("(" + String.join("; ", notes) + ")");
    }
  }

  private void printDetail(String text) throws IOException {
    terminal.println("        " + terminal.record(text));
  }
}
