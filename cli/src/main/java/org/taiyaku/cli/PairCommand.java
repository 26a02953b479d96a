package org.taiyaku.cli;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.taiyaku.Taiyaku;
import org.taiyaku.check.Document;
import org.taiyaku.check.Passage;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Pair the sentences of a text and its translation, to train on.")
final class PairCommand extends NetworkCommand {
  enum Output {
    TSV,
    TMX,
    JSON
  }

  @Parameters(index = "0", paramLabel = "SOURCE", description = "A document.")
  Path source = Path.of("");

  @Parameters(index = "1", paramLabel = "TARGET", description = "Its translation.")
  Path target = Path.of("");

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description =
          "A trained model or an encoder, or -m twice for both (default: learn from the two texts).")
  List<Path> models = new ArrayList<>();

  @Option(names = "--lines", description = "Each line is one sentence.")
  boolean lines;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv (default) or tmx, with the pairs alone; or json, with every sentence.")
  Output format = Output.TSV;

  PairCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    Document original = document(source, lines);
    Document translation = document(target, lines);
    List<Passage> passages;
    try (Workers workers = workers(progress())) {
      passages =
          models.isEmpty()
              ? Taiyaku.pairDocuments(original, translation, tokenized, workers)
              : load(models).pair(original, translation, workers);
    }
    if (format == Output.JSON) {
      for (Passage passage : passages) {
        terminal.println(json(passage).toString());
      }
    } else {
      writePairs(passages);
    }
    return Main.DONE;
  }

  private void writePairs(List<Passage> passages) throws IOException {
    Segment.Metadata languages = Segment.Metadata.NONE.withLanguages(from, to);
    List<Segment> pairs =
        passages.stream()
            .filter(passage -> passage.group().isPaired())
            .map(passage -> passage.segment().withId("").withMetadata(languages))
            .toList();
    var file = new ByteArrayOutputStream();
    Corpus.of(pairs).write(file, format.name().toLowerCase(Locale.ROOT));
    for (String line : file.toString(StandardCharsets.UTF_8).lines().toList()) {
      terminal.println(terminal.record(line));
    }
    progress()
        .note(
            pairs.size()
                + " pairs; "
                + (passages.size() - pairs.size())
                + " sentences with no counterpart were left out");
  }

  private static JsonObject json(Passage passage) {
    var json = new JsonObject();
    var gson = new Gson();
    json.add("source_sentences", gson.toJsonTree(passage.group().sources()));
    json.add("target_sentences", gson.toJsonTree(passage.group().targets()));
    json.addProperty("source", passage.segment().source());
    json.addProperty("translation", passage.segment().target());
    json.addProperty("score", passage.group().score());
    json.addProperty("source_line", passage.sourceLine());
    json.addProperty("target_line", passage.targetLine());
    return json;
  }
}
