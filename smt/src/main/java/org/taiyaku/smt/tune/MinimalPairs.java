package org.taiyaku.smt.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.counterparts.Counterparts;
import org.taiyaku.smt.counterparts.Counterparts.Demand;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.PreparedSentence;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;

/**
 * Stored sources with one marker, such as a negation, taken out or put in. Development sets have
 * few inputs so close to a stored pair and so different in meaning, and cannot show how firmly the
 * score must resist that pair. These need no references: the rules say what is right.
 */
public final class MinimalPairs {
  private static final int PAIRS_TO_CHANGE = 60;
  private static final int PAIRS_TO_TRY = 2000;
  private static final int LONGEST = 20;
  private static final int FEWEST_MARGINS = 10;
  // The weight overcomes this share of the margins, with some to spare.
  private static final double QUANTILE = 0.98;
  private static final double SPARE = 1.25;
  private static final double LEAST_WEIGHT = 20;
  // Stays below the weight of a caller's terms.
  private static final double MOST_WEIGHT = 100;

  private final SentenceDecoder decoder;
  private final Workers workers;
  private final List<Sentence> inputs = new ArrayList<>();

  /** Changes an even sample of the short stored sources. */
  public MinimalPairs(SentenceDecoder decoder, Workers workers) {
    this.decoder = decoder;
    this.workers = workers;
    Counterparts rules = decoder.counterparts().get(workers);
    List<Example> all = decoder.models().examples();
    int size = Math.min(all.size(), PAIRS_TO_TRY);
    List<Example> sample =
        IntStream.range(0, size)
            .mapToObj(k -> all.get((int) ((long) k * all.size() / size)))
            .filter(example -> example.source.length > 2 && example.source.length <= LONGEST)
            .toList();
    for (int k = 0; k < sample.size(); k += 1 + sample.size() / PAIRS_TO_CHANGE) {
      Example example = sample.get(k);
      // The score guards rare words anyway, so the commonest marker is the hardest case.
      rules.demands(example.source).stream()
          .filter(d -> d.rule().strength() == 1 && d.from() > 0 && d.rule().isMetBy(example.target))
          .max(
              Comparator.comparingInt(
                  d -> decoder.models().index().frequency(example.source[d.from()])))
          .ifPresent(demand -> move(demand, example, sample));
    }
  }

  /** Takes a marker out of one source, and puts it after the same word in another that lacks it. */
  private void move(Demand demand, Example example, List<Example> sample) {
    List<String> words = new ArrayList<>(words(example));
    List<String> marker = List.copyOf(words.subList(demand.from(), demand.to()));
    words.subList(demand.from(), demand.to()).clear();
    inputs.add(sentence(words));
    for (int k = 0; k < sample.size(); k++) {
      Example other = sample.get((example.index + k) % sample.size());
      int at =
          Arrays.stream(other.source).boxed().toList().indexOf(example.source[demand.from() - 1]);
      if (at >= 0 && !demand.rule().isMetBy(other.target)) {
        var longer = new ArrayList<>(words(other));
        longer.addAll(at + 1, marker);
        inputs.add(sentence(longer));
        return;
      }
    }
  }

  private List<String> words(Example example) {
    return decoder.pairs().get(example.index).source().words();
  }

  /** A word may hold spaces, as quoted code does. */
  private static Sentence sentence(List<String> words) {
    var bounds = new int[2 * words.size()];
    for (int j = 0; j < words.size(); j++) {
      bounds[2 * j] = j == 0 ? 0 : bounds[2 * j - 1] + 1;
      bounds[2 * j + 1] = bounds[2 * j] + words.get(j).length();
    }
    return new Sentence(String.join(" ", words), bounds);
  }

  /**
   * Each search's weights, with those of {@link Feature#IGNORED_CHANGES} and {@link
   * Feature#STALE_WORDS} set just high enough that it follows nearly every change.
   */
  public List<double[]> tune(List<Search> searches, List<double[]> weights) {
    List<double[]> margins =
        workers.map(
            "Tuning on minimal pairs",
            inputs,
            source -> {
              PreparedSentence input = decoder.prepare(source, Constraints.NONE, workers);
              return IntStream.range(0, searches.size())
                  .mapToDouble(s -> margin(input, searches.get(s), weights.get(s)))
                  .toArray();
            });
    return IntStream.range(0, searches.size())
        .mapToObj(s -> overcome(margins.stream().mapToDouble(all -> all[s]), weights.get(s)))
        .toList();
  }

  private static double[] overcome(DoubleStream all, double[] weights) {
    double[] margins = all.filter(margin -> margin > 0).sorted().toArray();
    if (margins.length < FEWEST_MARGINS) {
      return weights;
    }
    double needed = SPARE * margins[(int) (QUANTILE * margins.length)];
    return with(weights, Math.max(LEAST_WEIGHT, Math.min(MOST_WEIGHT, needed)));
  }

  /**
   * The least weight at which the search follows an input's change; 0 if it does anyway, or never.
   */
  private double margin(PreparedSentence input, Search search, double[] weights) {
    double[] free = with(weights, 0);
    double[] lax = best(input, search, free);
    if (breaches(lax) == 0) {
      return 0;
    }
    double[] strict = best(input, search, with(weights, MOST_WEIGHT));
    return breaches(strict) > 0
        ? 0
        : (Feature.dot(free, lax) - Feature.dot(free, strict)) / breaches(lax);
  }

  private double[] best(PreparedSentence input, Search search, double[] weights) {
    return input.decode(search, weights, 1, workers).get(0).features();
  }

  private static double breaches(double[] features) {
    return -features[Feature.IGNORED_CHANGES.index] - features[Feature.STALE_WORDS.index];
  }

  private static double[] with(double[] weights, double weight) {
    double[] changed = weights.clone();
    changed[Feature.IGNORED_CHANGES.index] = weight;
    changed[Feature.STALE_WORDS.index] = weight;
    return changed;
  }
}
