package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.taiyaku.check.rules.Rules;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.rerank.Candidate;

/**
 * Goto and Tanaka's footnote 4: a neural translation that probably leaves something out gives way
 * to a statistical one, provided that this one leaves out less.
 *
 * @param neural translates everything first
 * @param standIn translates the sentences that are in doubt
 * @param backward measures what a translation leaves out
 * @param threshold the {@code Σ_j BT-P_j} above which a neural translation is in doubt
 * @param changesMeaning whether a pair has lost or gained a word such as a negation
 */
public record Fallback(
    Translator neural,
    Translator standIn,
    Translator backward,
    double threshold,
    Predicate<SentencePair> changesMeaning)
    implements Translator.OfText {
  // Thresholds are tried at each tenth of the development set. Finer steps would fit its noise.
  private static final int STEPS = 10;
  // Each doubt costs a second translation, which a smaller gain in BLEU does not repay.
  private static final double WORTHWHILE = 0.1;
  private static final Rules RULES =
      Rules.of(Glossary.EMPTY, MessageSyntax.ANY, Language.UNKNOWN, Language.UNKNOWN);

  /**
   * What a translation leaves out. Less is better, and a lost placeholder, number or negation
   * outweighs the score.
   */
  private record Loss(boolean broken, double backTranslation) {
    private static final Comparator<Loss> ORDER =
        Comparator.comparing(Loss::broken).thenComparingDouble(Loss::backTranslation);

    static List<Loss> of(
        Translator backward,
        List<Sentence> sources,
        List<Hypothesis> outputs,
        Predicate<SentencePair> changesMeaning,
        Workers workers) {
      var lists = Candidate.ofLists(sources, outputs.stream().map(List::of).toList());
      List<List<Candidate>> scored = Candidate.backTranslate(lists, backward, workers);
      return IntStream.range(0, sources.size())
          .mapToObj(
              s ->
                  new Loss(
                      scored.get(s).get(0).faults() > 0
                          || changesNumber(sources.get(s), outputs.get(s))
                          || changesMeaning.test(scored.get(s).get(0).pair()),
                      Arrays.stream(scored.get(s).get(0).bt()).sum()))
          .toList();
    }

    private static boolean changesNumber(Sentence source, Hypothesis output) {
      return !source.isEmpty()
          && !output.words().isEmpty()
          && RULES.check(Segment.of(source.text(), output.sentence().text())).stream()
              .anyMatch(finding -> finding.kind() == Finding.Kind.NUMBER);
    }

    boolean isBelow(Loss other) {
      return ORDER.compare(this, other) < 0;
    }

    boolean isDoubtfulAbove(double threshold) {
      return broken || backTranslation > threshold;
    }
  }

  /**
   * The result of tuning.
   *
   * @param threshold the best threshold
   * @param bleu what the neural engine reached with it on the development set
   */
  public record Tuned(double threshold, double bleu) {}

  /** Chooses the threshold by BLEU, from both engines' translations of the development pairs. */
  public static Tuned tune(
      Translator backward,
      List<SentencePair> pairs,
      List<Hypothesis> neural,
      List<Hypothesis> statistical,
      Workers workers) {
    List<Sentence> sources = pairs.stream().map(SentencePair::source).toList();
    List<Loss> first = Loss.of(backward, sources, neural, pair -> false, workers);
    List<Loss> second = Loss.of(backward, sources, statistical, pair -> false, workers);
    double[] sorted = first.stream().mapToDouble(Loss::backTranslation).sorted().toArray();
    var tried = new ArrayList<Tuned>();
    for (int step = STEPS; step >= 0; step--) {
      double threshold =
          step == STEPS
              ? Double.POSITIVE_INFINITY
              : step == 0 ? 0 : Math.max(0, sorted[step * sorted.length / STEPS]);
      var sums = new long[Metric.BLEU.statisticsSize()];
      for (int s = 0; s < pairs.size(); s++) {
        boolean replaced =
            first.get(s).isDoubtfulAbove(threshold) && second.get(s).isBelow(first.get(s));
        List<String> chosen = (replaced ? statistical : neural).get(s).words();
        Metric.add(sums, Metric.BLEU.statistics(chosen, List.of(pairs.get(s).target().words())));
      }
      tried.add(new Tuned(threshold, Metric.BLEU.score(sums)));
    }
    double best = Collections.max(tried, Comparator.comparingDouble(Tuned::bleu)).bleu;
    return tried.stream().filter(t -> t.bleu >= best - WORTHWHILE).findFirst().orElseThrow();
  }

  @Override
  public int defaultBeam() {
    return neural.defaultBeam();
  }

  /** Each sentence's neural n-best list, or the statistical one, marked, in its place. */
  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    List<List<Hypothesis>> found = neural.search(requests, options, workers);
    List<Loss> first = losses(requests, found, workers);
    List<Integer> doubted =
        IntStream.range(0, requests.size())
            .filter(s -> first.get(s).isDoubtfulAbove(threshold))
            .boxed()
            .toList();
    if (doubted.isEmpty()) {
      return found;
    }
    List<Request> again = doubted.stream().map(requests::get).toList();
    var usual = new SearchOptions(standIn.defaultBeam(), options.count(), options.target());
    List<List<Hypothesis>> others = standIn.search(again, usual, workers);
    List<Loss> second = losses(again, others, workers);
    var chosen = new ArrayList<>(found);
    for (int d = 0; d < doubted.size(); d++) {
      if (second.get(d).isBelow(first.get(doubted.get(d)))) {
        chosen.set(
            doubted.get(d),
            others.get(d).stream().map(h -> h.withOrigin(Hypothesis.Origin.FALLBACK)).toList());
      }
    }
    return chosen;
  }

  private List<Loss> losses(List<Request> requests, List<List<Hypothesis>> lists, Workers workers) {
    return Loss.of(
        backward,
        requests.stream().map(Request::source).toList(),
        lists.stream().map(list -> list.get(0)).toList(),
        changesMeaning,
        workers);
  }
}
