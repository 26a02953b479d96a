package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.benchmarks.experiments.PrecisionRecall.Item;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.UntunedScorer;
import org.taiyaku.storage.PretrainedParts;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * How well Goto and Tanaka's scores, from pretrained networks, find faults that people labelled.
 */
@Command(mixinStandardHelpOptions = true, sortOptions = false)
public final class TransformerDetection implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "SET",
      description = "A directory with source.txt, translation.txt and labels.jsonl.")
  Path directory = Path.of("");

  @Parameters(index = "1", paramLabel = "FROM")
  String from = "";

  @Parameters(index = "2", paramLabel = "TO")
  String to = "";

  @Option(names = "--forward", paramLabel = "FOLDER", description = "A model from FROM into TO.")
  @Nullable Path forward;

  @Option(names = "--back", paramLabel = "FOLDER", description = "A model from TO into FROM.")
  @Nullable Path backward;

  /** A line of the labels. Where spans are known, {@code omitted} has those of the source. */
  private record Label(boolean omission, boolean addition, @Nullable List<List<Integer>> omitted) {}

  private TransformerDetection() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new TransformerDetection()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Tokenizer words = Tokenizer.learn(List.of());
    List<SentencePair> pairs =
        Corpus.of(directory.resolve("source.txt"), directory.resolve("translation.txt"))
            .readAll()
            .stream()
            .map(
                each ->
                    new SentencePair(words.tokenize(each.source()), words.tokenize(each.target())))
            .toList();
    List<Label> labels =
        JsonLines.read(directory.resolve("labels.jsonl"), Label.class, Function.identity());
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      var models =
          new Models(
              load(forward, to, workers),
              load(backward, from, workers),
              Models.NONE.reranker(),
              null,
              words);
      System.out.println(
          "| Score | Omitted words | Segments with an omission | With an addition |");
      for (Score score : Score.values()) {
        if (score == Score.BEST || (!score.usesAligner() && models.supports(score))) {
          CompletenessScorer scorer =
              score == Score.BEST
                  ? new UntunedScorer(models.forward(), models.backward())
                  : UntunedScorer.plain(models, score);
          report(score, pairs, labels, scorer.score(pairs, workers));
        }
      }
    }
    return 0;
  }

  private static @Nullable PretrainedTranslator load(
      @Nullable Path folder, String language, Workers workers) {
    return folder == null
        ? null
        : PretrainedParts.load(folder, Precision.FLOAT32, workers).into(Language.of(language));
  }

  /** As in HalOmi, omissions are scored only where nothing was added. */
  private static void report(
      Score score, List<SentencePair> pairs, List<Label> labels, List<Completeness> found) {
    var words = new ArrayList<Item>();
    var omissions = new ArrayList<Item>();
    var additions = new ArrayList<Item>();
    for (int s = 0; s < pairs.size(); s++) {
      Label label = labels.get(s);
      Completeness.Side side = found.get(s).omission();
      additions.add(new Item(found.get(s).addition().score(), label.addition));
      if (!label.addition) {
        omissions.add(new Item(side.score(), label.omission));
        words.addAll(words(pairs.get(s).source(), side, label.omitted));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s |%n",
        score,
        area(words),
        area(omissions),
        score == Score.BEST ? area(additions) : "");
  }

  private static List<Item> words(
      Sentence source, Completeness.Side side, @Nullable List<List<Integer>> spans) {
    return spans == null
        ? List.of()
        : IntStream.range(0, source.size())
            .filter(j -> side.content()[j])
            .mapToObj(
                j ->
                    new Item(
                        side.words()[j],
                        spans.stream()
                            .anyMatch(
                                span ->
                                    span.get(0) < source.end(j) && source.start(j) < span.get(1))))
            .toList();
  }

  /** The area under the ROC curve, with the count of positive items and of all. */
  private static String area(List<Item> items) {
    var curve = new PrecisionRecall(items);
    return curve.positives() == 0
        ? ""
        : String.format(
            Locale.ROOT, "%.2f (%d of %d)", curve.areaUnderRoc(), curve.positives(), items.size());
  }
}
