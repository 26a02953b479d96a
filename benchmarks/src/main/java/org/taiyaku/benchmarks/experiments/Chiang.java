package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.benchmarks.experiments.Table.number;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalTranslation;
import picocli.CommandLine.Command;

/**
 * The hierarchical engine (Chiang 2007) against the phrase engine of the same model. {@link
 * GotoTanaka} has both too, but must train networks first.
 */
@Command(
    name = "Chiang",
    description = "Compare the hiero and phrase engines, with MODELS/statistical.taiyaku.")
public final class Chiang extends Experiment {
  // Each divides the last, so that every row translates the same words.
  private static final List<Integer> LENGTHS = List.of(10, 20, 30, 40, 48, 96, 240, 960);

  /** One engine's translations of some sentences, and the process's CPU time for them. */
  private record Timed(List<StatisticalTranslation> translations, double milliseconds) {
    static Timed of(
        StatisticalModel model, Engine engine, List<Sentence> sources, Workers workers) {
      long start = cpuMilliseconds();
      List<StatisticalTranslation> translations =
          workers.map(sources, source -> model.translate(source, Options.of(engine), workers));
      return new Timed(translations, (double) (cpuMilliseconds() - start));
    }

    private static long cpuMilliseconds() {
      return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }

    SystemOutput output(String name, List<SentencePair> pairs) {
      return new SystemOutput(
          name, pairs, translations.stream().map(StatisticalTranslation::words).toList());
    }
  }

  /** Runs the experiment. */
  public static void main(String[] args) {
    System.exit(new Chiang().execute(args));
  }

  @Override
  Report run(Workers workers) throws IOException {
    ModelFile file = statisticalFile(workers);
    StatisticalModel model = statisticalModel(file);
    List<SentencePair> test = testPairs(file);
    var report = new Report("Hierarchical against phrase-based, " + from + " to " + to);
    // The development set comes first, and so bears the cost of warming up.
    compare(report.heading("Development set"), model, pairs("dev", file), workers);
    List<SystemOutput> systems = compare(report.heading("Test set"), model, test, workers);
    LengthBands.report(report, systems);
    return report
        .heading("Time by length")
        .text("The test set's first words, cut into inputs of one length. CPU ms for each word.")
        .table(timeByLength(model, test, workers));
  }

  private static List<SystemOutput> compare(
      Report report, StatisticalModel model, List<SentencePair> pairs, Workers workers) {
    if (pairs.isEmpty()) {
      return List.of();
    }
    List<Sentence> sources = pairs.stream().map(SentencePair::source).toList();
    Timed phrase = Timed.of(model, Engine.PHRASE, sources, workers);
    Timed hiero = Timed.of(model, Engine.HIERO, sources, workers);
    var baseline = new Outputs(pairs, phrase.translations);
    var outputs = new Outputs(pairs, hiero.translations);
    Metric.Comparison gain = outputs.compare(baseline);
    report.table(
        new Table("Engine", "BLEU", "Length", "CPU ms a sentence", "Gain", "p")
            .row(
                "phrase",
                baseline.measure(Metric.BLEU),
                number(baseline.lengthRatio(), 2),
                phrase.milliseconds / pairs.size(),
                "",
                "")
            .row(
                "hiero",
                outputs.measure(Metric.BLEU),
                number(outputs.lengthRatio(), 2),
                hiero.milliseconds / pairs.size(),
                Table.interval(gain),
                number(gain.p(), 3)));
    return List.of(phrase.output("phrase", pairs), hiero.output("hiero", pairs));
  }

  private static Table timeByLength(
      StatisticalModel model, List<SentencePair> pairs, Workers workers) {
    List<String> words =
        pairs.stream()
            .flatMap(pair -> pair.source().words().stream())
            .filter(word -> Sentence.ofTokens(word).size() == 1)
            .limit(LENGTHS.get(LENGTHS.size() - 1))
            .toList();
    var table = new Table("Words", "phrase", "hiero");
    for (int length : LENGTHS.stream().filter(length -> length <= words.size()).toList()) {
      List<Sentence> inputs =
          IntStream.range(0, words.size() / length)
              .mapToObj(n -> String.join(" ", words.subList(n * length, (n + 1) * length)))
              .map(Sentence::ofTokens)
              .toList();
      int total = length * inputs.size();
      table.row(
          length,
          number(Timed.of(model, Engine.PHRASE, inputs, workers).milliseconds / total, 2),
          number(Timed.of(model, Engine.HIERO, inputs, workers).milliseconds / total, 2));
    }
    return table;
  }
}
