package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.CountedCorpus;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.OmissionClassifier.Case;
import org.taiyaku.rerank.learn.StableShuffle;

/** A training corpus with its links, from which a classifier's examples are made. */
final class TrainingCorpus {
  /** A small corpus is damaged at most this many times over. */
  private static final int MAX_ROUNDS = 10;

  final CountedCorpus counted;

  private final @Nullable LexicalScorer aligner;

  /** The translated pairs, each once. */
  private final List<TokenPair> pairs = new ArrayList<>();

  private final Map<Long, Integer> places = new HashMap<>();
  private final List<AgreedLinks> links;

  /** The features of the pairs that have served as examples, so as not to compute them twice. */
  private final Map<TokenPair, PairFeatures> described = new ConcurrentHashMap<>();

  TrainingCorpus(@Nullable LexicalScorer aligner, List<TokenPair> corpus, Workers workers) {
    this.aligner = aligner;
    // In an order of their own, so that moving a segment changes nothing.
    for (TokenPair pair : workers.watched(inFingerprintOrder(workers.watched(corpus)))) {
      if (pair.isTranslated() && places.putIfAbsent(pair.fingerprint(), pairs.size()) == null) {
        pairs.add(pair);
      }
    }
    links = workers.map("Counting links", pairs, pair -> AgreedLinks.of(aligner, pair));
    counted = CountedCorpus.of(workers.watched(pairs), links);
  }

  private static List<TokenPair> inFingerprintOrder(List<TokenPair> corpus) {
    return corpus.stream()
        .map(pair -> Map.entry(pair.fingerprint(), pair))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** What {@link LexicalEvidence#of} gives, without aligning a counted pair again. */
  PairFeatures features(TokenPair pair) {
    PairFeatures known = described.get(pair);
    if (known != null) {
      return known;
    }
    Integer place = places.get(pair.fingerprint());
    return place == null
        ? LexicalEvidence.of(LabelledPair.complete(pair), counted, aligner)
        : LexicalEvidence.of(LabelledPair.complete(pair), counted, without(place), aligner);
  }

  private CorpusCounts without(int place) {
    return counted.without(pairs.get(place), links.get(place));
  }

  /** Random pairs with about this many source words in all, each as it is and then damaged. */
  List<Case> cases(int words, SplittableRandom random, Workers workers) {
    var order =
        new StableShuffle(
            pairs.stream().mapToLong(TokenPair::fingerprint).toArray(), random.split());
    var chosen = new ArrayList<Integer>();
    var randoms = new ArrayList<SplittableRandom>();
    for (int left = words; left > 0 && chosen.size() < (long) MAX_ROUNDS * pairs.size(); ) {
      int place = order.next();
      chosen.add(place);
      randoms.add(order.ownRandom());
      left -= pairs.get(place).source.length;
    }
    return workers
        .map(
            "Making omissions",
            IntStream.range(0, chosen.size()).boxed().toList(),
            k -> cases(chosen.get(k), randoms.get(k)))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Unlike a random index, a random share of the sorted pairs hardly moves when one is added. */
  private TokenPair atShare(double share) {
    return pairs.get((int) (share * pairs.size()));
  }

  private List<Case> cases(int place, SplittableRandom random) {
    TokenPair pair = pairs.get(place);
    LabelledPair damaged =
        new OmissionMaker(pair, links.get(place), counted.fragility(pair), random)
            .any(() -> atShare(random.nextDouble()).source);
    if (damaged == null) {
      return List.of();
    }
    CorpusCounts others = without(place);
    LabelledPair complete = LabelledPair.complete(pair);
    PairFeatures features = LexicalEvidence.of(complete, counted, others, aligner);
    described.put(pair, features);
    return List.of(
        new Case(complete, features),
        new Case(damaged, LexicalEvidence.of(damaged, counted, others, aligner)));
  }
}
