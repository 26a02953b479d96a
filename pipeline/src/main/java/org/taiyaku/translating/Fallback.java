package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.Engine;
import org.taiyaku.core.Metric;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionScores;

/**
 * Goto and Tanaka's footnote 4: a neural translation that probably leaves something out gives way
 * to a statistical one, provided that this one leaves out less.
 *
 * @param engine the statistical engine that stands in
 * @param threshold the {@code Σ_j BT-P_j} above which a neural translation is in doubt
 */
public record Fallback(Engine engine, double threshold) {
  // Thresholds are tried at each tenth of the development set. Finer steps would fit its noise.
  private static final int STEPS = 10;
  // Each doubt costs a second translation, which a smaller gain in BLEU does not repay.
  private static final double WORTHWHILE = 0.1;

  /**
   * What a translation leaves out. Less is better, and a lost placeholder or number outweighs the
   * score.
   */
  public record Loss(boolean broken, double backTranslation) {
    private static final Comparator<Loss> ORDER =
        Comparator.comparing(Loss::broken).thenComparingDouble(Loss::backTranslation);

    static List<Loss> of(
        Translator backward, List<Sentence> sources, List<List<String>> outputs, Workers workers) {
      List<List<String>> words = sources.stream().map(Sentence::words).toList();
      var back = backward.score(outputs, words, workers);
      return IntStream.range(0, words.size())
          .mapToObj(
              s ->
                  new Loss(
                      !PlaceholdersAndNumbers.faults(words.get(s), outputs.get(s)).isEmpty(),
                      Arrays.stream(OmissionScores.bt(back.get(s).wordLogProbabilities())).sum()))
          .toList();
    }

    boolean isBelow(Loss other) {
      return ORDER.compare(this, other) < 0;
    }
  }

  /** A fallback, and the BLEU that the neural engine reached with it on the development set. */
  public record Tuned(Fallback fallback, double bleu) {}

  public static Fallback read(ModelFile.Input in) {
    var fallback = new Fallback(Engine.valueOf(in.readString()), in.readDouble());
    in.require(
        fallback.engine != Engine.NEURAL && fallback.threshold >= 0, "an impossible fallback");
    return fallback;
  }

  public void write(ModelFile.Output out) {
    out.writeString(engine.name());
    out.writeDouble(threshold);
  }

  /** Chooses the threshold by BLEU, from both engines' translations of the development pairs. */
  public static Tuned tune(
      Engine engine,
      Translator backward,
      List<SentencePair> pairs,
      List<List<String>> neural,
      List<List<String>> statistical,
      Workers workers) {
    List<Sentence> sources = pairs.stream().map(SentencePair::source).toList();
    List<Loss> first = Loss.of(backward, sources, neural, workers);
    List<Loss> second = Loss.of(backward, sources, statistical, workers);
    double[] sorted = first.stream().mapToDouble(Loss::backTranslation).sorted().toArray();
    var tried = new ArrayList<Tuned>();
    for (int step = STEPS; step >= 0; step--) {
      double threshold =
          step == STEPS
              ? Double.POSITIVE_INFINITY
              : step == 0 ? 0 : Math.max(0, sorted[step * sorted.length / STEPS]);
      var fallback = new Fallback(engine, threshold);
      var sums = new long[Metric.BLEU.statisticsSize()];
      for (int s = 0; s < pairs.size(); s++) {
        boolean replaced = fallback.doubts(first.get(s)) && second.get(s).isBelow(first.get(s));
        List<String> chosen = (replaced ? statistical : neural).get(s);
        Metric.add(sums, Metric.BLEU.statistics(chosen, List.of(pairs.get(s).target().words())));
      }
      tried.add(new Tuned(fallback, Metric.BLEU.score(sums)));
    }
    double best = Collections.max(tried, Comparator.comparingDouble(Tuned::bleu)).bleu;
    return tried.stream().filter(t -> t.bleu >= best - WORTHWHILE).findFirst().orElseThrow();
  }

  private boolean doubts(Loss loss) {
    return loss.broken || loss.backTranslation > threshold;
  }

  /**
   * Each sentence's neural n-best list, or the statistical one, marked, in its place.
   *
   * @param statistical translates the sentences that are in doubt
   */
  public List<List<Draft>> apply(
      Translator backward,
      List<Sentence> sentences,
      List<List<Draft>> neural,
      Function<List<Sentence>, List<List<Draft>>> statistical,
      Workers workers) {
    List<Loss> first = Loss.of(backward, sentences, Draft.bestOf(neural), workers);
    List<Integer> doubted =
        IntStream.range(0, sentences.size()).filter(s -> doubts(first.get(s))).boxed().toList();
    if (doubted.isEmpty()) {
      return neural;
    }
    List<Sentence> again = doubted.stream().map(sentences::get).toList();
    List<List<Draft>> others = statistical.apply(again);
    List<Loss> second = Loss.of(backward, again, Draft.bestOf(others), workers);
    var chosen = new ArrayList<>(neural);
    for (int d = 0; d < doubted.size(); d++) {
      if (second.get(d).isBelow(first.get(doubted.get(d)))) {
        chosen.set(doubted.get(d), others.get(d).stream().map(Draft::asFallback).toList());
      }
    }
    return chosen;
  }
}
