package org.taiyaku.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.NBestLists;
import org.taiyaku.Taiyaku;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Words;
import org.taiyaku.rerank.Reranker;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Choose from another engine's n-best lists, preferring what leaves nothing out.")
final class RerankCommand extends NetworkCommand {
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
      description = "A model from train, or a pretrained one.")
  Path modelFile = Path.of("");

  @Option(names = "--back", paramLabel = "MODEL", description = BACK_HELP)
  @Nullable Path back;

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
    Taiyaku model = withBack(load(modelFile), back);
    warnOfLanguages(model);
    var lines = new ArrayList<Segment>();
    try (Corpus.Reader reader = Corpus.lines(sourceFile, encoding)) {
      reader.forEachRemaining(lines::add);
    }
    List<List<Alternative>> lists = NBestLists.read(listFile, encoding, lines.size());
    if (lists.stream().allMatch(List::isEmpty)
        && !lines.stream().map(Segment::source).allMatch(Words::isBlank)) {
      throw new InputException(listFile + ": there are no n-best entries");
    }
    stream(
        "Reranking",
        Corpus.of(lines).open(),
        lines.size(),
        (batch, workers) -> {
          int first = (int) batch.get(0).line() - 1;
          List<String> sources =
              batch.stream()
                  .map(line -> source(model, line, lists.get((int) line.line() - 1)))
                  .toList();
          var reranked =
              model.rerank(sources, lists.subList(first, first + batch.size()), mode, workers);
          for (int i = 0; i < batch.size(); i++) {
            print(batch.get(i), reranked.get(i));
          }
        });
    return lines.stream().anyMatch(Segment::hasProblem) ? Main.FAILED : Main.DONE;
  }

  /**
   * A line that is too long is named here, where its place is known, and its list keeps its scores.
   */
  private String source(Taiyaku model, Segment line, List<Alternative> list) {
    boolean overlong =
        model.sourceTokenizer().tokenize(line.source()).size() > Sentence.MAX_WORDS
            || list.stream()
                .anyMatch(
                    each ->
                        model.targetTokenizer().tokenize(each.text()).size() > Sentence.MAX_WORDS);
    if (overlong) {
      warn(line, "not reranked: a side has more than " + Sentence.MAX_WORDS + " words");
    }
    return overlong ? "" : line.source();
  }

  private void print(Segment line, List<Alternative> list) throws IOException {
    if (line.hasProblem()) {
      warn(line, "not reranked: " + line.problem());
    } else if (list.isEmpty() && !Words.isBlank(line.source())) {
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
