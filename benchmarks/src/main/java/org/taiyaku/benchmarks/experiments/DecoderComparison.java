package org.taiyaku.benchmarks.experiments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Searches;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.smt.StatisticalTranslation;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.search.climb.Operator;

/** Runs each statistical decoder over a test set, once, and lays out the results. */
final class DecoderComparison {
  private static final List<Weights> WEIGHTS = List.of(Weights.NOISY_CHANNEL, Weights.TUNED);
  private static final double ALPHA = TranslationMemory.DEFAULT_ALPHA;
  private static final double[] ALPHAS = {0, ALPHA, 0.5, 0.8, 1};
  private static final int EXAMPLES = 10;
  private static final double[] EXAMPLE_COUNTS = {1, 2, 5, EXAMPLES, 20};
  // With few examples, it matters most which they are.
  private static final int EXAMPLES_FOR_ALPHA = 2;
  private static final int WIDE_BEAM = 200;

  private enum Decoder {
    RETRIEVAL("retrieval"),
    BEAM("beam " + Options.DEFAULT.beam()),
    WIDE("beam " + WIDE_BEAM),
    GREEDY("greedy"),
    SEEDED("seeded"),
    PAPER("example, as in the paper"),
    EXAMPLE("example"),
    PHRASE("phrase");

    final String label;

    Decoder(String label) {
      this.label = label;
    }

    /** Retrieval does not search, and the phrase engine has a score of its own. */
    boolean sharesTheScore() {
      return this != RETRIEVAL && this != PHRASE;
    }
  }

  /** Test pairs by their best example's retrieval score. */
  private record Band(String name, IntPredicate has) {}

  private final StatisticalModel model;
  private final Searches searches;
  private final List<SentencePair> test;
  private final Workers workers;
  private final Map<String, Outputs> done = new HashMap<>();
  private final List<Band> bands;

  DecoderComparison(StatisticalModel model, List<SentencePair> test, Workers workers) {
    this.model = model;
    this.test = test;
    this.workers = workers;
    searches = new Searches(model, workers);
    List<TranslationMemory.Match> best =
        workers.map(test, pair -> model.memory().search(pair.source(), 1).get(0));
    IntPredicate exact = s -> best.get(s).isExact();
    bands =
        Stream.of(
                new Band("exact", exact),
                new Band("70% and over", exact.negate().and(s -> best.get(s).score() >= 0.7)),
                new Band(
                    "50% to 70%", s -> best.get(s).score() >= 0.5 && best.get(s).score() < 0.7),
                new Band("under 50%", s -> best.get(s).score() < 0.5))
            .filter(band -> IntStream.range(0, test.size()).anyMatch(band.has))
            .toList();
  }

  Report addTo(Report report) {
    report.text(
        """
            %s test pairs against a memory of %s, with one reference each.
            Measures are percentages over cased words.
            `example, as in the paper` aligns the %s closest examples and climbs with the seven
            operators; `example` is the engine. Both return an exact match as stored, as `retrieval`
            does. Here the other decoders search even then, as the paper's beam decoder did.
            *Search errors* are the inputs on which another decoder found a higher score."""
            .formatted(test.size(), model.memory().size(), EXAMPLES));
    for (Weights weights : WEIGHTS) {
      report.heading("Decoders, " + weights + " weights").table(overall(weights));
      report
          .text("By the best example's retrieval score:")
          .table(byBand(weights))
          .text(
              "Search errors as the paper counts them, between two decoders: beam / example-based.")
          .table(againstTheBeam(weights));
    }
    report.heading("The share of tf-idf in retrieval, α");
    report.text("The paper's decoder, from " + EXAMPLES_FOR_ALPHA + " examples.");
    sweep(report, "alpha", "α", ALPHAS, a -> weights -> paper(weights, a, EXAMPLES_FOR_ALPHA));
    report.heading("The number of examples").text("The paper's decoder, with α = " + ALPHA + ".");
    sweep(report, "examples", "Examples", EXAMPLE_COUNTS, k -> w -> paper(w, ALPHA, (int) k));
    report.heading("Operators").text("Uses on the way to the output, for each 100 inputs.");
    WEIGHTS.forEach(weights -> report.table(operators(weights)));
    return report;
  }

  private Outputs outputs(Decoder decoder, Weights weights) {
    if (decoder == Decoder.PAPER) {
      return paper(weights, ALPHA, EXAMPLES);
    }
    Options options =
        (decoder == Decoder.WIDE
                ? Options.of(Engine.BEAM).withBeam(WIDE_BEAM)
                : Options.of(Engine.valueOf(decoder.name())))
            .withWeights(weights);
    return translate(
        decoder.label + ", " + weights,
        decoder == Decoder.RETRIEVAL || decoder == Decoder.EXAMPLE
            ? source -> model.translate(source, options, workers)
            : source -> searches.search(source, options));
  }

  private Outputs paper(Weights weights, double alpha, int examples) {
    return translate(
        examples + " examples, alpha " + alpha + ", " + weights,
        source -> searches.asInThePaper(source, weights, alpha, examples));
  }

  private Outputs translate(String name, Function<Sentence, StatisticalTranslation> decoder) {
    return done.computeIfAbsent(
        name,
        key -> {
          workers.progress().note("Translating: " + name);
          return new Outputs(test, workers.map(test, pair -> decoder.apply(pair.source())));
        });
  }

  private double searchErrors(Decoder decoder, Weights weights, IntPredicate band) {
    Outputs best =
        Stream.of(Decoder.values())
            .filter(Decoder::sharesTheScore)
            .map(rival -> outputs(rival, weights).only(band))
            .reduce(Outputs::best)
            .orElseThrow();
    return decoder.sharesTheScore()
        ? outputs(decoder, weights).only(band).searchErrors(best)
        : Double.NaN;
  }

  private Table overall(Weights weights) {
    var table =
        new Table(
            "Decoder",
            "WER",
            "PER",
            "BLEU",
            "Over " + Decoder.BEAM.label + " (95% interval)",
            "Length ratio",
            "Search errors");
    for (Decoder decoder : Decoder.values()) {
      Outputs outputs = outputs(decoder, weights);
      Metric.Comparison gain = outputs.compare(outputs(Decoder.BEAM, weights));
      table.row(
          decoder.label,
          outputs.measure(Metric.WER),
          outputs.measure(Metric.PER),
          outputs.measure(Metric.BLEU),
          decoder == Decoder.BEAM ? "" : Table.interval(gain),
          Table.number(outputs.lengthRatio(), 2),
          searchErrors(decoder, weights, s -> true));
    }
    return table;
  }

  private Table byBand(Weights weights) {
    var table =
        new Table("Best example", "Pairs", "Decoder", "WER", "PER", "BLEU", "Search errors");
    for (Band band : bands) {
      for (Decoder decoder : Decoder.values()) {
        Outputs outputs = outputs(decoder, weights).only(band.has);
        table.row(
            band.name,
            outputs.pairs().size(),
            decoder.label,
            outputs.measure(Metric.WER),
            outputs.measure(Metric.PER),
            outputs.measure(Metric.BLEU),
            searchErrors(decoder, weights, band.has));
      }
    }
    return table;
  }

  private Table againstTheBeam(Weights weights) {
    List<Band> columns =
        Stream.concat(bands.stream(), Stream.of(new Band("all", s -> true))).toList();
    var table =
        new Table(Stream.concat(Stream.of("Decoders"), columns.stream().map(Band::name)).toList());
    for (Decoder example : List.of(Decoder.PAPER, Decoder.EXAMPLE)) {
      for (Decoder beam : List.of(Decoder.BEAM, Decoder.WIDE)) {
        var cells = new ArrayList<>(List.of(beam.label + " / " + example.label));
        for (Band band : columns) {
          Outputs left = outputs(beam, weights).only(band.has);
          Outputs right = outputs(example, weights).only(band.has);
          cells.add(
              Table.number(left.searchErrors(right), 1)
                  + " / "
                  + Table.number(right.searchErrors(left), 1));
        }
        table.row(cells.toArray());
      }
    }
    return table;
  }

  private static void sweep(
      Report report,
      String file,
      String setting,
      double[] values,
      DoubleFunction<Function<Weights, Outputs>> decoder) {
    var table = new Table("Weights", setting, "WER", "PER", "BLEU", "Mean score");
    var plot = new Plot("The paper's decoder", setting, "BLEU");
    for (Weights weights : WEIGHTS) {
      var bleu = new double[values.length];
      for (int v = 0; v < values.length; v++) {
        Outputs outputs = decoder.apply(values[v]).apply(weights);
        bleu[v] = outputs.measure(Metric.BLEU);
        table.row(
            weights,
            Table.number(values[v], values[v] == Math.rint(values[v]) ? 0 : 1),
            outputs.measure(Metric.WER),
            outputs.measure(Metric.PER),
            bleu[v],
            Table.number(outputs.meanScore(), 2));
      }
      plot.line(weights.toString(), values, bleu);
    }
    report.table(table).plot(file, plot);
  }

  private Table operators(Weights weights) {
    var climbers = List.of(Decoder.PAPER, Decoder.EXAMPLE, Decoder.GREEDY, Decoder.SEEDED);
    var table =
        new Table(
            Stream.concat(
                    Stream.of("Step, " + weights + " weights"), climbers.stream().map(d -> d.label))
                .toList());
    Stream<String> starts = Stream.of("align the example", "replace what differs");
    for (String action :
        Stream.concat(starts, Arrays.stream(Operator.values()).map(Operator::label)).toList()) {
      var cells = new ArrayList<Object>(List.of(action));
      climbers.forEach(decoder -> cells.add(outputs(decoder, weights).uses(action)));
      table.row(cells.toArray());
    }
    return table;
  }
}
