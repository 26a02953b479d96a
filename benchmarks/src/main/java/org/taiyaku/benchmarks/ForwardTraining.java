package org.taiyaku.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;

/**
 * Trains the default network in one direction on tokenised text, with every word whole, and prints
 * each epoch's development perplexity. {@code peers/lstm_training.py} times it.
 *
 * <pre>
 * THREADS EPOCHS SOURCE TARGET DEV_SOURCE DEV_TARGET
 * </pre>
 */
public final class ForwardTraining {
  private ForwardTraining() {}

  /** See the class's description for the arguments. */
  public static void main(String[] args) throws IOException {
    var printer =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void note(String message) {
            System.out.println(message);
          }
        };
    var options = NeuralOptions.DEFAULT.withMinCount(1).withEpochs(Integer.parseInt(args[1]));
    try (var workers = new Workers(Integer.parseInt(args[0]), printer)) {
      NeuralTrainer.trainForward(read(args[2], args[3]), read(args[4], args[5]), options, workers);
    }
  }

  private static List<SentencePair> read(String source, String target) throws IOException {
    return Corpus.of(Path.of(source), Path.of(target)).readAll().stream()
        .map(segment -> SentencePair.ofTokens(segment.source(), segment.target()))
        .toList();
  }
}
