package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.CheckOptions;
import org.taiyaku.ShardedLearning;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.OlderModel;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.report.CheckReport;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.smt.Aligner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Link the words of each sentence to those of its translation.")
final class AlignCommand extends DivisibleCommand {
  enum Format {
    PHARAOH,
    TEXT,
    A3,
    JSON
  }

  @Parameters(arity = "1..2", paramLabel = "CORPUS", description = CORPUS_HELP)
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description =
          "Align with a trained model or an encoder, or -m twice for both, and learn nothing.")
  List<Path> models = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "MODEL",
      description = "Also save what was learned, for -m.")
  @Nullable Path output;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES} (default: best).")
  Aligner.@Nullable Method method;

  @Option(
      names = "--symmetrize",
      paramLabel = "HOW",
      description =
          "${COMPLETION-CANDIDATES} (default: posterior for best, else grow-diag-final-and).")
  Aligner.@Nullable Symmetrization symmetrization;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "pharaoh (default), a3, or json with confidences and offsets.")
  Format format = Format.PHARAOH;

  @Option(names = "--force", description = "Let -o replace a file that is not just an aligner.")
  boolean force;

  private long written;

  AlignCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    if (!learns()) {
      requireUsage(output == null, "give -m to use a model or -o to make one, not both");
      streamCorpus("Aligning", files, aligning(loadModel()));
      return Main.DONE;
    }
    if (output != null) {
      requireWritable(output, files);
      if (!force) {
        OlderModel.requireOnlyAligns(output, options().method() == Aligner.Method.BEST);
      }
    }
    Corpus corpus = corpus(files);
    try (Workers workers = workers(progress());
        var shards = SegmentShards.read(corpus, workers)) {
      Taiyaku model =
          learn(
              new ShardedLearning(shards, tokenized, workers),
              () -> CheckOptions.DEFAULT,
              output != null);
      if (output != null) {
        save(model, output, files);
      }
      stream("Aligning", shards, aligning(model), workers);
    }
    return Main.DONE;
  }

  private Aligner.Options options() {
    Aligner.Options usual = Aligner.Options.of(method == null ? Aligner.Method.BEST : method);
    return symmetrization == null ? usual : usual.withSymmetrization(symmetrization);
  }

  @Override
  boolean learns() {
    return models.isEmpty();
  }

  @Override
  Taiyaku learn(ShardedLearning corpus, SharedValue<CheckOptions> unused, boolean saved) {
    return saved ? corpus.toAlignAndCheck(options(), seed) : corpus.toAlign(options());
  }

  @Override
  Taiyaku loadModel() throws IOException {
    Taiyaku model = load(models);
    if (method != null) {
      Aligner.Method trained = model.aligner().options().method();
      requireUsage(method == trained, "this model aligns by " + trained + ", not " + method);
    }
    return model;
  }

  @Override
  Answers answers(Taiyaku model, long before, CheckReport listener) {
    written = before;
    return new Answers(aligning(model), () -> Main.DONE);
  }

  private BatchHandler aligning(Taiyaku model) {
    Aligner.Symmetrization how = symmetrization;
    return (batch, workers) ->
        print(batch, how == null ? model.align(batch, workers) : model.align(batch, how, workers));
  }

  @Override
  boolean usesLanguages() {
    return output != null;
  }

  private void print(List<Segment> segments, List<AlignedPair> results) throws IOException {
    for (int i = 0; i < segments.size(); i++) {
      AlignedPair aligned = results.get(i);
      written++;
      terminal.println(
          switch (format) {
            case PHARAOH, TEXT -> aligned.alignment().toPharaoh();
            case A3 -> aligned.alignment().toA3(aligned.pair(), written);
            case JSON -> Json.alignment(segments.get(i), aligned).toString();
          });
    }
  }
}
