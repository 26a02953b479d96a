package org.taiyaku.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.rerank.Reranker;

/**
 * Times one whole job on tokenised text and prints its rate. The JVM's flags decide the kernel
 * path.
 *
 * <pre>
 * train THREADS SOURCE TARGET           target tokens a second, both directions together
 * forward THREADS SOURCE TARGET         the same for one direction, whose threads share each batch
 * none|both THREADS MODEL SOURCE        sentences a second at beam 20, with that reranking
 * single THREADS MODEL SOURCE           sentences a second at beam 5, one call for each
 * </pre>
 */
public final class EndToEnd {
  private static final long WARM_UP = 5_000_000_000L;
  // Training runs for many minutes, and the JIT is busy with it for the first twenty seconds.
  private static final long TRAINING_WARM_UP = 24_000_000_000L;
  private static final long MEASURED = 12_000_000_000L;
  private static final int BATCH = 256;

  private EndToEnd() {}

  /** Counts work that is done after the JIT has warmed up, and cancels when it has seen enough. */
  private static final class Meter implements Progress {
    private final long warmUp;
    private long first;
    private long start;
    private long doneAtStart;
    private double rate;

    Meter(long warmUp) {
      this.warmUp = warmUp;
    }

    @Override
    public synchronized void update(String stage, long done, long total) {
      long now = System.nanoTime();
      first = first == 0 ? now : first;
      if (start == 0 && now - first >= warmUp) {
        start = now;
        doneAtStart = done;
      } else if (start != 0 && rate == 0 && now - start >= MEASURED) {
        rate = 1e9 * (double) (done - doneAtStart) / (double) (now - start);
      }
    }

    @Override
    public synchronized boolean cancelled() {
      return rate > 0;
    }
  }

  /** See the class's description for the arguments. */
  public static void main(String[] args) throws IOException {
    boolean training = args[0].equals("train") || args[0].equals("forward");
    var meter = new Meter(training ? TRAINING_WARM_UP : WARM_UP);
    try (var workers = new Workers(Integer.parseInt(args[1]), meter)) {
      if (training) {
        train(args[0], Corpus.of(Path.of(args[2]), Path.of(args[3])), workers);
      } else {
        translate(
            args[0],
            Taiyaku.load(Path.of(args[2])),
            Corpus.readLines(Path.of(args[3]), UTF_8),
            workers);
      }
    } catch (CancellationException enough) {
      System.out.printf(Locale.ROOT, "%.1f%n", meter.rate);
    }
  }

  private static void train(String job, Corpus corpus, Workers workers) throws IOException {
    List<SentencePair> pairs =
        corpus.readAll().stream().map(s -> SentencePair.ofTokens(s.source(), s.target())).toList();
    // Every word stays whole, so the output layer is as large as a word-level network's.
    NeuralOptions options = NeuralOptions.DEFAULT.withMinCount(1).withEpochs(1_000_000);
    if (job.equals("forward")) {
      NeuralTrainer.trainForward(pairs, List.of(), options, workers);
    } else {
      NeuralTrainer.train(pairs, List.of(), options, workers);
    }
  }

  private static void translate(String job, Taiyaku model, List<String> lines, Workers workers) {
    boolean single = job.equals("single");
    TranslateOptions options =
        TranslateOptions.DEFAULT
            .withEngine(Engine.NEURAL)
            .withBeam(single ? 5 : 20)
            .withReranking(job.equals("both") ? Reranker.Mode.BOTH : Reranker.Mode.NONE);
    Taiyaku tokenized = model.withTokenized(true);
    for (long done = 0; !workers.progress().cancelled(); ) {
      int first = (int) (done % lines.size());
      List<String> batch =
          lines.subList(first, Math.min(lines.size(), first + (single ? 1 : BATCH)));
      done += tokenized.translate(batch, options, workers).size();
      workers.progress().update(job, done, 0);
    }
    workers.checkCancelled();
  }
}
