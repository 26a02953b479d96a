package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.core.Metric.Splitting.SPACES;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Metric;
import org.taiyaku.core.SentencePair;

/** One system's translation of each test pair, as words. */
record SystemOutput(String name, List<SentencePair> pairs, List<List<String>> translations) {
  double bleu() {
    return Metric.BLEU.score(lines(translations), references(), SPACES).value();
  }

  Metric.Comparison against(SystemOutput baseline) {
    return Metric.BLEU.compare(
        lines(translations), lines(baseline.translations), references(), SPACES, 1);
  }

  double meanLength() {
    return translations.stream().mapToInt(List::size).average().orElse(Double.NaN);
  }

  double lengthRatio() {
    return meanLength() / reference().meanLength();
  }

  SystemOutput reference() {
    return new SystemOutput(
        "reference", pairs, pairs.stream().map(pair -> pair.target().words()).toList());
  }

  /** The part whose sources have more than {@code above} words, and at most {@code upTo}. */
  SystemOutput withSourceLength(int above, int upTo) {
    List<Integer> kept =
        IntStream.range(0, pairs.size())
            .filter(
                s -> pairs.get(s).source().size() > above && pairs.get(s).source().size() <= upTo)
            .boxed()
            .toList();
    return new SystemOutput(
        name,
        kept.stream().map(pairs::get).toList(),
        kept.stream().map(translations::get).toList());
  }

  private List<List<String>> references() {
    return List.of(lines(reference().translations));
  }

  private static List<String> lines(List<List<String>> sentences) {
    return sentences.stream().map(words -> String.join(" ", words)).toList();
  }
}
