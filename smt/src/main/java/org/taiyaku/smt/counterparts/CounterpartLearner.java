package org.taiyaku.smt.counterparts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.counterparts.MarkerFamily.Half;
import org.taiyaku.smt.model.Example;

/** Grows a family from each common word that is in none yet, and learns its markers' rules. */
final class CounterpartLearner {
  // Rarer words need no rule: the score guards them by their rarity.
  private static final int FEWEST_PAIRS = 5;
  private static final double LEAST_SHARE = 0.004;
  // But in a family that this share of the pairs have, the language model expects even rare
  // members.
  private static final double LARGE_FAMILY = 0.03;
  // Bounds the time that learning takes.
  private static final int MOST_PAIRS = 30_000;

  private record Marker(MarkerIndex side, int number) {}

  private final Set<Marker> placed = new HashSet<>();
  private final List<Rule> ofSources = new ArrayList<>();
  private final List<Rule> ofTargets = new ArrayList<>();

  private CounterpartLearner() {}

  /** Learns from some examples, or from an even sample of very many. */
  static Counterparts learn(List<Example> examples, Workers workers) {
    int size = Math.min(examples.size(), MOST_PAIRS);
    List<Example> sample =
        IntStream.range(0, size)
            .mapToObj(k -> examples.get((int) ((long) k * examples.size() / size)))
            .toList();
    var sources = new MarkerIndex(sample, /* isSource= */ true);
    var targets = new MarkerIndex(sample, /* isSource= */ false);
    List<Marker> seeds =
        Stream.concat(commonWords(sources), commonWords(targets))
            .sorted(Comparator.comparingInt(word -> -word.side.count(word.number)))
            .toList();
    var learner = new CounterpartLearner();
    for (Marker seed : seeds) {
      workers.checkCancelled();
      if (!learner.placed.contains(seed)) {
        List<Half> family =
            MarkerFamily.grow(seed.number, seed.side, seed.side.isSource ? targets : sources);
        for (int k = 0; k < family.size(); k++) {
          learner.addRules(family.get(k), family.get(1 - k));
        }
      }
    }
    return new Counterparts(learner.ofSources, learner.ofTargets);
  }

  private static Stream<Marker> commonWords(MarkerIndex side) {
    double least = Math.max(FEWEST_PAIRS, LEAST_SHARE * side.pairCount());
    return IntStream.range(1, side.size())
        .filter(marker -> side.isOneWord(marker) && side.count(marker) >= least)
        .mapToObj(marker -> new Marker(side, marker));
  }

  private void addRules(Half half, Half opposite) {
    var learner = new RuleLearner(half, opposite);
    MarkerIndex side = half.markers();
    boolean isLarge = side.pairs(half.members()).cardinality() >= LARGE_FAMILY * side.pairCount();
    for (int marker : half.related().stream().toArray()) {
      placed.add(new Marker(side, marker));
      if (!isLarge && side.count(marker) < LEAST_SHARE * side.pairCount()) {
        continue;
      }
      Rule rule = learner.learn(marker);
      if (rule.strength() > 0) {
        (side.isSource ? ofSources : ofTargets).add(rule);
      }
    }
  }
}
