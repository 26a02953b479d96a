package org.taiyaku.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.taiyaku.Check;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.cli.demo.Phrasebook;
import org.taiyaku.cli.output.Highlight;
import org.taiyaku.cli.output.ProgressBar;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Train a toy model on a phrasebook, then translate and find omissions.")
final class DemoCommand extends Subcommand {
  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              "雨が降っているので、タクシーで美術館に行きます。",
              "Because it is raining, I will go to the art museum by taxi.",
              "I will go to the art museum by taxi."),
          new Sample(
              "パスポートをなくしたので、大使館に行きたいです。",
              "I lost my passport, so I want to go to the embassy.",
              "I lost my passport."),
          new Sample(
              "明日は家族と京都に行きます。",
              "I will go to Kyoto with my family tomorrow.",
              "I will go to Kyoto tomorrow."));

  private static final String REAL_CORPUS =
      """
      This is a toy: it knows only the phrasebook's words. For 50,000 real sentence pairs:

        git clone https://github.com/odashi/small_parallel_enja data
        ./taiyaku train data/train.ja data/train.en --dev data/dev.ja data/dev.en --tokenized -o ja-en.taiyaku
        ./taiyaku translate -m ja-en.taiyaku --tokenized data/test.ja > test.out
        ./taiyaku check -m ja-en.taiyaku --tokenized data/test.ja test.out
        ./taiyaku score --tokenized test.out data/test.en""";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use (default: all cores).")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--seed", paramLabel = "N", description = "The seed of training (default: 1).")
  long seed = 1;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress.")
  boolean quiet;

  /** A sentence that training never sees, with a whole translation and one that lacks a part. */
  private record Sample(String source, String complete, String partial) {}

  DemoCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    Map<String, String> pairs = Phrasebook.pairs();
    SAMPLES.forEach(sample -> pairs.remove(sample.source));
    terminal.println(
        "Training on "
            + pairs.size()
            + " pairs from a model-written Japanese-English travel phrasebook.");
    terminal.flush();
    Taiyaku model = train(Corpus.of(List.copyOf(pairs.keySet()), List.copyOf(pairs.values())));

    terminal.println("\nSentences that it was not trained on:");
    for (Sample sample : SAMPLES) {
      terminal.println("\n  " + sample.source);
      for (Engine engine : List.of(Engine.NEURAL, Engine.EXAMPLE)) {
        terminal.println(
            String.format(
                Locale.ROOT, "    %-8s %s", engine + ":", translate(model, sample, engine)));
      }
    }
    terminal.println("\nHow the example engine made its last translation:\n");
    for (String step :
        translate(model, SAMPLES.get(SAMPLES.size() - 1), Engine.EXAMPLE).explanation()) {
      terminal.println("  " + step);
    }
    terminal.println("\nChecking translations, each whole and then with a part missing:");
    for (Sample sample : SAMPLES) {
      print(model.check(sample.source, sample.complete));
      print(model.check(sample.source, sample.partial));
    }
    terminal.println("\n" + REAL_CORPUS);
    return Main.DONE;
  }

  private Taiyaku train(Corpus corpus) throws IOException {
    NeuralOptions small =
        NeuralOptions.DEFAULT
            .withSizes(64, 96, 64)
            .withEpochs(12)
            .withBatchSize(16)
            .withLearningRate(0.005);
    var bar = new ProgressBar(terminal, quiet, System::nanoTime);
    // Development scores mean nothing on a toy, so only the bar is shown.
    Progress progress = (stage, done, total) -> bar.update(stage, done, total);
    try (Workers workers = checked(() -> new Workers(threads, progress))) {
      return Taiyaku.train(corpus, TrainOptions.DEFAULT.withNeural(small).withSeed(seed), workers);
    }
  }

  private static Translation translate(Taiyaku model, Sample sample, Engine engine) {
    return model
        .translate(
            List.of(sample.source), TranslateOptions.DEFAULT.withEngine(engine), Workers.CALLER)
        .get(0);
  }

  private void print(Check check) throws IOException {
    String verdict =
        check.status() == Check.Status.OK
            ? "complete"
            : "left out: " + String.join(" ", check.omitted());
    terminal.println("\n  " + Highlight.omissions(check, terminal));
    terminal.println("  " + check.translation());
    terminal.println(
        String.format(Locale.ROOT, "    %s (chance of an omission %.2f)", verdict, check.score()));
  }
}
