package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.detect.Judge.Case;

/** A training corpus with its links, from which a judge's examples are made. */
final class Lessons {
  /** A small corpus is damaged at most this many times over. */
  private static final int MAX_ROUNDS = 10;

  final Knowledge knowledge;

  private final @Nullable LexicalScorer aligner;

  /** The translated pairs, each once. */
  private final List<Pair> pairs = new ArrayList<>();

  private final Map<Long, Integer> places = new HashMap<>();
  private final List<Links> links;

  /** The features of the pairs that have served as examples, so as not to compute them twice. */
  private final Map<Pair, Features> described = new ConcurrentHashMap<>();

  Lessons(@Nullable LexicalScorer aligner, List<Pair> corpus, Workers workers) {
    this.aligner = aligner;
    // In an order of their own, so that moving a segment changes nothing.
    for (Pair pair : workers.watched(inFingerprintOrder(workers.watched(corpus)))) {
      if (pair.isTranslated() && places.putIfAbsent(pair.fingerprint(), pairs.size()) == null) {
        pairs.add(pair);
      }
    }
    links =
        Stage.map("Counting links", pairs.size(), workers, n -> Links.of(aligner, pairs.get(n)));
    knowledge = Knowledge.of(workers.watched(pairs), links);
  }

  private static List<Pair> inFingerprintOrder(List<Pair> corpus) {
    return corpus.stream()
        .map(pair -> Map.entry(pair.fingerprint(), pair))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** What {@link Knowledge#features} gives, without aligning a counted pair again. */
  Features features(Pair pair) {
    Features known = described.get(pair);
    if (known != null) {
      return known;
    }
    Integer place = places.get(pair.fingerprint());
    return place == null
        ? knowledge.features(Example.complete(pair), aligner)
        : knowledge.features(Example.complete(pair), without(place), aligner);
  }

  private Counts without(int place) {
    return knowledge.without(pairs.get(place), links.get(place));
  }

  /** Random pairs with about this many source words in all, each as it is and then damaged. */
  List<Case> cases(int words, SplittableRandom random, Workers workers) {
    var order = new Shuffle(pairs.stream().mapToLong(Pair::fingerprint).toArray(), random.split());
    var chosen = new ArrayList<Integer>();
    var randoms = new ArrayList<SplittableRandom>();
    for (int left = words; left > 0 && chosen.size() < (long) MAX_ROUNDS * pairs.size(); ) {
      int place = order.next();
      chosen.add(place);
      randoms.add(order.ownRandom());
      left -= pairs.get(place).source.length;
    }
    return Stage.map(
            "Making omissions", chosen.size(), workers, k -> cases(chosen.get(k), randoms.get(k)))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Unlike a random index, a random share of the sorted pairs hardly moves when one is added. */
  private Pair atShare(double share) {
    return pairs.get((int) (share * pairs.size()));
  }

  private List<Case> cases(int place, SplittableRandom random) {
    Pair pair = pairs.get(place);
    Example damaged =
        new Damage(pair, links.get(place), knowledge.fragility(pair), random)
            .any(() -> atShare(random.nextDouble()).source);
    if (damaged == null) {
      return List.of();
    }
    Counts others = without(place);
    Example complete = Example.complete(pair);
    Features features = knowledge.features(complete, others, aligner);
    described.put(pair, features);
    return List.of(
        new Case(complete, features),
        new Case(damaged, knowledge.features(damaged, others, aligner)));
  }
}
