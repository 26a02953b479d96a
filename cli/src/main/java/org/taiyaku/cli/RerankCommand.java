package org.taiyaku.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.NBestLists;
import org.taiyaku.Taiyaku;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.rerank.Reranker;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Choose from another engine's n-best lists, preferring what leaves nothing out.")
final class RerankCommand extends TextCommand {
  @Parameters(index = "0", paramLabel = "SOURCE", description = "The lines that were translated.")
  Path sourceFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "NBEST",
      description = "Their n-best lists, from Moses or Marian.")
  Path listFile = Path.of("");

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "A model from train.")
  Path modelFile = Path.of("");

  @Option(names = "--rerank", paramLabel = "HOW", description = "none, atn, bt or both (default).")
  Reranker.Mode mode = Reranker.Mode.BOTH;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default) for the best, or json for the whole list.")
  Json.Format format = Json.Format.TEXT;

  RerankCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    Taiyaku model = load(modelFile);
    List<String> sources = Corpus.readLines(sourceFile, encoding);
    List<List<Alternative>> lists = NBestLists.read(listFile, encoding, sources.size());
    List<Segment> lines =
        IntStream.range(0, sources.size())
            .mapToObj(i -> Segment.of(sourceFile.toString(), i + 1L, "", sources.get(i), ""))
            .toList();
    stream(
        "Reranking",
        Corpus.of(lines).open(),
        lines.size(),
        (batch, workers) -> {
          int first = (int) batch.get(0).line() - 1;
          int end = first + batch.size();
          var reranked =
              model.rerank(sources.subList(first, end), lists.subList(first, end), mode, workers);
          for (int i = 0; i < batch.size(); i++) {
            print(batch.get(i), reranked.get(i));
          }
        });
    return Main.DONE;
  }

  private void print(Segment line, List<Alternative> list) throws IOException {
    if (list.isEmpty() && !line.source().isBlank()) {
      warn(line, listFile + " has no entry with the id " + (line.line() - 1));
    }
    String best = list.isEmpty() ? "" : list.get(0).text();
    if (format == Json.Format.TEXT) {
      terminal.println(terminal.record(best));
    } else {
      JsonObject json = Json.record(line);
      json.addProperty("translation", best);
      json.add("nbest", Json.alternatives(list));
      terminal.println(json.toString());
    }
  }
}
