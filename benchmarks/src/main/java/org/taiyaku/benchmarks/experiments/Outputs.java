package org.taiyaku.benchmarks.experiments;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.StatisticalTranslation;

/** One statistical decoder's translations of some test pairs. Measures of no pairs are NaN. */
record Outputs(List<SentencePair> pairs, List<StatisticalTranslation> translations) {
  /** Those whose places pass a test. */
  Outputs only(IntPredicate test) {
    return new Outputs(
        IntStream.range(0, pairs.size()).filter(test).mapToObj(pairs::get).toList(),
        IntStream.range(0, pairs.size()).filter(test).mapToObj(translations::get).toList());
  }

  /** A metric over the words, as the model's tokeniser cuts and cases them. */
  double measure(Metric metric) {
    var sums = new long[metric.statisticsSize()];
    for (int s = 0; s < pairs.size(); s++) {
      List<String> reference = pairs.get(s).target().words();
      Metric.add(sums, metric.statistics(translations.get(s).words(), List.of(reference)));
    }
    return pairs.isEmpty() ? Double.NaN : metric.score(sums);
  }

  /** The translations' length over the references'. */
  double lengthRatio() {
    return translations.stream().mapToDouble(t -> t.words().size()).sum()
        / pairs.stream().mapToDouble(pair -> pair.target().size()).sum();
  }

  double meanScore() {
    return translations.stream().mapToDouble(t -> t.score()).average().orElse(Double.NaN);
  }

  /** The percentage of inputs on which these translations score below the rival's. */
  double searchErrors(Outputs rival) {
    return pairs.isEmpty()
        ? Double.NaN
        : 100 * StatisticalTranslation.searchErrorRate(translations, rival.translations);
  }

  /** For each input, the better scoring of this translation and another's. */
  Outputs best(Outputs other) {
    return new Outputs(
        pairs,
        IntStream.range(0, pairs.size())
            .mapToObj(
                s ->
                    other.translations.get(s).score() > translations.get(s).score()
                        ? other.translations.get(s)
                        : translations.get(s))
            .toList());
  }

  /** How far BLEU is above a baseline's, by paired bootstrap resampling. */
  Metric.Comparison compare(Outputs baseline) {
    List<String> references = pairs.stream().map(p -> spaced(p.target().words())).toList();
    return Metric.BLEU.compare(
        texts(), baseline.texts(), List.of(references), Metric.Splitting.SPACES, 1);
  }

  private List<String> texts() {
    return translations.stream().map(t -> spaced(t.words())).toList();
  }

  /** Text that splits into these words again, though a placeholder may have a space inside. */
  private static String spaced(List<String> words) {
    return words.stream()
        .map(word -> String.join("_", Metric.Splitting.SPACES.split(word)))
        .collect(Collectors.joining(" "));
  }

  /** How often the ways to these translations take a step, for each hundred inputs. */
  double uses(String action) {
    return 100.0
        * translations.stream()
            .flatMap(t -> t.steps().stream())
            .filter(step -> step.action().equals(action))
            .count()
        / pairs.size();
  }
}
