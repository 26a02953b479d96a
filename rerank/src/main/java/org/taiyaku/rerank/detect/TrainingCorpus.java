package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.CountedCorpus;
import org.taiyaku.rerank.counts.ShardCounting;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.OmissionClassifier.Case;
import org.taiyaku.rerank.learn.StableShuffle;

/** A training corpus with its counts, from which a classifier's examples are made. */
final class TrainingCorpus {
  /** A small corpus is damaged at most this many times over. */
  private static final int MAX_ROUNDS = 10;

  final CountedCorpus counted;

  private final @Nullable LexicalScorer aligner;

  /** A sample of the counted pairs, in an order of their own. */
  private final List<TokenPair> pairs;

  /** A pair as it is in the corpus, and with an omission made in it. */
  record Contrast(Case original, Case damaged) {
    static List<Case> cases(List<Contrast> contrasts) {
      return contrasts.stream().flatMap(c -> Stream.of(c.original, c.damaged)).toList();
    }
  }

  TrainingCorpus(@Nullable SharedValue<LexicalScorer> aligner, Shards<List<TokenPair>> corpus) {
    var counting = ShardCounting.of(aligner, corpus);
    this.aligner = aligner == null ? null : aligner.get();
    counted = counting.counted();
    pairs = counting.sample();
  }

  TrainingCorpus(@Nullable LexicalScorer aligner, List<TokenPair> corpus, Workers workers) {
    this(aligner == null ? null : () -> aligner, LocalShards.inMemory(List.of(corpus), workers));
  }

  /** Random pairs with about this many source words in all, each as it is and then damaged. */
  List<Contrast> contrasts(int words, SplittableRandom random, Workers workers) {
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
            k -> contrast(chosen.get(k), randoms.get(k)))
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** Unlike a random index, a random share of the sorted pairs hardly moves when one is added. */
  private TokenPair atShare(double share) {
    return pairs.get((int) (share * pairs.size()));
  }

  private Optional<Contrast> contrast(int place, SplittableRandom random) {
    TokenPair pair = pairs.get(place);
    AgreedLinks links = AgreedLinks.of(aligner, pair);
    LabelledPair damaged =
        new OmissionMaker(pair, links, counted.fragility(pair), random)
            .any(() -> atShare(random.nextDouble()).source);
    if (damaged == null) {
      return Optional.empty();
    }
    CorpusCounts others = counted.without(pair, links);
    LabelledPair complete = LabelledPair.complete(pair);
    return Optional.of(
        new Contrast(
            new Case(complete, LexicalEvidence.of(complete, counted, others, aligner)),
            new Case(damaged, LexicalEvidence.of(damaged, counted, others, aligner))));
  }
}
