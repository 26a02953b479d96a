package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Link the words of each sentence to those of its translation.")
final class AlignCommand extends TextCommand {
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
    if (!models.isEmpty()) {
      requireUsage(output == null, "give -m to use a model or -o to make one, not both");
      Taiyaku model = load(models);
      if (method != null) {
        Aligner.Method trained = model.aligner().options().method();
        requireUsage(method == trained, "this model aligns by " + trained + ", not " + method);
      }
      Aligner.Symmetrization how = symmetrization;
      streamCorpus(
          "Aligning",
          files,
          (batch, workers) ->
              print(
                  batch,
                  how == null ? model.align(batch, workers) : model.align(batch, how, workers)));
      return Main.DONE;
    }
    Aligner.Options usual = Aligner.Options.of(method == null ? Aligner.Method.BEST : method);
    Aligner.Options options =
        symmetrization == null ? usual : usual.withSymmetrization(symmetrization);
    if (output != null) {
      requireWritable(output, files);
      if (!force) {
        OlderModel.requireOnlyAligns(output, options.method() == Aligner.Method.BEST);
      }
    }
    List<Segment> segments = corpus(files).readAll();
    try (Workers workers = workers(progress())) {
      if (output == null) {
        print(segments, Taiyaku.alignCorpus(segments, options, tokenized, workers));
      } else {
        Taiyaku model =
            Taiyaku.trainAligner(Corpus.of(segments), options, tokenized, seed, workers)
                .withTokenized(tokenized);
        save(model, output, files);
        print(segments, model.align(segments, options.symmetrization(), workers));
      }
    }
    return Main.DONE;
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
