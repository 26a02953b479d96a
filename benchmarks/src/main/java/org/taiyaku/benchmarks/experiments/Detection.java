package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.benchmarks.experiments.Table.number;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.benchmarks.experiments.PrecisionRecall.Item;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.OmissionScores;
import org.taiyaku.rerank.Reranker;

/** The five scores on labelled translations: Goto and Tanaka's Figure 2 and Table 1. */
final class Detection {
  private static final double[] RECALLS =
      IntStream.rangeClosed(1, 50).mapToDouble(i -> i / 50.0).toArray();

  private final List<Labelled> cases;
  // By the score's name, then by case and source position.
  private final Map<String, List<double[]>> scores = new LinkedHashMap<>();

  Detection(NeuralSystem system, List<Labelled> cases) {
    this.cases = cases;
    Reranker weights = system.reranker(Reranker.Mode.BOTH);
    for (var list : system.listsHeadedByTarget(cases.stream().map(Labelled::pair).toList())) {
      double[] atnRatio = ratio(list, Candidate::atn);
      double[] btRatio = ratio(list, Candidate::bt);
      add("ATN-P", list.get(0).atn());
      add("ATN-R", atnRatio);
      add("BT-P", list.get(0).bt());
      add("BT-R", btRatio);
      add("ATN+BT", OmissionScores.combined(weights.gamma(), atnRatio, weights.lambda(), btRatio));
    }
  }

  private void add(String name, double[] words) {
    scores.computeIfAbsent(name, unused -> new ArrayList<>()).add(words);
  }

  private static double[] ratio(List<Candidate> list, Function<Candidate, double[]> score) {
    return OmissionScores.ratio(list.stream().map(score).toArray(double[][]::new))[0];
  }

  /** Adds the table, and the plot under the name {@code file}. */
  void report(Report report, String file) {
    var table =
        new Table(
            "Score", "Words, AP", "Sentences, AP", "Words seen once, AUC", "Words seen twice, AUC");
    var plot = new Plot("Finding omitted words", "recall", "precision");
    List<PrecisionRecall> columns = List.of();
    for (Map.Entry<String, List<double[]>> score : scores.entrySet()) {
      List<double[]> values = score.getValue();
      columns =
          List.of(
              words(values, (label, j) -> true),
              sentences(values),
              words(values, (label, j) -> !Labelled.isRepeated(label.pair().source(), j)),
              words(values, (label, j) -> Labelled.isRepeated(label.pair().source(), j)));
      table.row(
          score.getKey(),
          number(columns.get(0).averagePrecision(), 3),
          number(columns.get(1).averagePrecision(), 3),
          number(columns.get(2).areaUnderRoc(), 3),
          number(columns.get(3).areaUnderRoc(), 3));
      plot.line(score.getKey(), RECALLS, columns.get(0).precisionAt(RECALLS));
    }
    if (columns.isEmpty()) {
      report.text("There is nothing to detect.");
      return;
    }
    double chance = columns.get(0).chance();
    table.row("chance", number(chance, 3), number(columns.get(1).chance(), 3), "0.500", "0.500");
    table.row(
        "omissions",
        columns.get(0).positives(),
        columns.get(1).positives(),
        columns.get(2).positives(),
        columns.get(3).positives());
    plot.line("chance", new double[] {0, 1}, new double[] {chance, chance});
    report.table(table).plot(file, plot);
  }

  private PrecisionRecall words(List<double[]> values, BiPredicate<Labelled, Integer> included) {
    var items = new ArrayList<Item>();
    for (int s = 0; s < cases.size(); s++) {
      for (int j : cases.get(s).content()) {
        if (included.test(cases.get(s), j)) {
          items.add(new Item(values.get(s)[j], cases.get(s).missing().contains(j)));
        }
      }
    }
    return new PrecisionRecall(items);
  }

  /** A sentence scores as its highest content word does. */
  private PrecisionRecall sentences(List<double[]> values) {
    var items = new ArrayList<Item>();
    for (int s = 0; s < cases.size(); s++) {
      double[] words = values.get(s);
      boolean omits = !cases.get(s).missing().isEmpty();
      cases.get(s).content().stream()
          .mapToDouble(j -> words[j])
          .max()
          .ifPresent(score -> items.add(new Item(score, omits)));
    }
    return new PrecisionRecall(items);
  }
}
