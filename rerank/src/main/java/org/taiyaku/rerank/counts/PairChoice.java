package org.taiyaku.rerank.counts;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.Shards;

/**
 * Which pairs are counted, and by which shard. Each is counted once, by the first that has it. A
 * corpus that is past the limits is counted up to some fingerprint, which is a fair sample of it.
 * The other pairs are then judged as new, which is how a counted pair is judged too.
 *
 * @param fingerprints of the pairs that are counted, in order
 * @param owners the shard that counts each
 * @param sourceWords in all of them
 * @param targetWords the same
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or copied.
record PairChoice(long[] fingerprints, int[] owners, long sourceWords, long targetWords) {
  static final Codec<PairChoice> CODEC =
      new Codec<>(
          in -> new PairChoice(in.readLongs(), in.readInts(), in.readLong(), in.readLong()),
          (choice, out) -> {
            out.writeLongs(choice.fingerprints);
            out.writeInts(choice.owners);
            out.writeLong(choice.sourceWords);
            out.writeLong(choice.targetWords);
          });

  /** What a pair costs besides its words. */
  private static final int OVERHEAD = 8;

  /** The vocabulary is estimated from one word in this many. */
  private static final int WATCHED = 64;

  /**
   * What keeps the counts from growing with the corpus.
   *
   * @param words about the most that are counted, on both sides together
   * @param distinctWords about the most different ones among them
   */
  record Limits(long words, int distinctWords) {
    static final Limits USUAL = new Limits(60_000_000, 1_000_000);
  }

  /**
   * One shard's pairs up to some fingerprint.
   *
   * @param lengths each pair's source words in the high half, and its target words in the low
   * @param watched the keys of the watched words
   * @param firstPairs for each of those, the lowest fingerprint of a pair that has it
   */
  private record Offer(long[] fingerprints, int[] lengths, long[] watched, long[] firstPairs) {
    static final Codec<Offer> CODEC =
        new Codec<>(
            in -> new Offer(in.readLongs(), in.readInts(), in.readLongs(), in.readLongs()),
            (offer, out) -> {
              out.writeLongs(offer.fingerprints);
              out.writeInts(offer.lengths);
              out.writeLongs(offer.watched);
              out.writeLongs(offer.firstPairs);
            });

    static Offer of(List<TokenPair> shard, long last) {
      List<TokenPair> pairs = shard.stream().filter(pair -> pair.fingerprint() <= last).toList();
      var firstPairs = new HashMap<Long, Long>();
      for (TokenPair pair : pairs) {
        watch(pair.source, 0, pair, firstPairs);
        watch(pair.target, 1, pair, firstPairs);
      }
      return new Offer(
          pairs.stream().mapToLong(TokenPair::fingerprint).toArray(),
          pairs.stream()
              .mapToInt(pair -> (pair.source.length << 16) | pair.target.length)
              .toArray(),
          firstPairs.keySet().stream().mapToLong(key -> key).toArray(),
          firstPairs.values().stream().mapToLong(first -> first).toArray());
    }

    private static void watch(Token[] words, int side, TokenPair pair, Map<Long, Long> firstPairs) {
      for (Token token : words) {
        if (token.word() % WATCHED == 0) {
          firstPairs.merge(token.word() + side, pair.fingerprint(), Math::min);
        }
      }
    }
  }

  /** Chooses among shards, in none of which a pair stands twice. */
  static PairChoice of(Shards<List<TokenPair>> shards, Limits limits) {
    long words = shards.total((shard, index, workers) -> cost(shard));
    // The cast stops at the highest long, if the corpus is within the limit.
    long lastByWords = (long) (Long.MIN_VALUE + 0x1p64 * limits.words / Math.max(1, words));
    List<Offer> offers =
        shards.map((shard, index, workers) -> Offer.of(shard, lastByWords)).collect(Offer.CODEC);
    long last = lastByVocabulary(offers, limits.distinctWords);
    long[] fingerprints = distinct(offers.stream().map(Offer::fingerprints), last);
    var owners = new int[fingerprints.length];
    Arrays.fill(owners, -1);
    long sourceWords = 0;
    long targetWords = 0;
    for (int shard = 0; shard < offers.size(); shard++) {
      Offer offer = offers.get(shard);
      for (int n = 0; n < offer.fingerprints.length; n++) {
        int place = Arrays.binarySearch(fingerprints, offer.fingerprints[n]);
        if (place >= 0 && owners[place] < 0) {
          owners[place] = shard;
          sourceWords += offer.lengths[n] >> 16;
          targetWords += offer.lengths[n] & 0xffff;
        }
      }
    }
    return new PairChoice(fingerprints, owners, sourceWords, targetWords);
  }

  private static long cost(List<TokenPair> pairs) {
    return pairs.stream().mapToLong(p -> OVERHEAD + p.source.length + p.target.length).sum();
  }

  /** The fingerprint by which the pairs, taken in order, have brought so many different words. */
  private static long lastByVocabulary(List<Offer> offers, int distinctWords) {
    var firstPairs = new HashMap<Long, Long>();
    for (Offer offer : offers) {
      for (int k = 0; k < offer.watched.length; k++) {
        firstPairs.merge(offer.watched[k], offer.firstPairs[k], Math::min);
      }
    }
    return firstPairs.values().stream()
        .sorted()
        .skip(distinctWords / WATCHED)
        .findFirst()
        .orElse(Long.MAX_VALUE);
  }

  /** Sorted, and without the boxes of a stream's own {@code distinct}. */
  private static long[] distinct(Stream<long[]> parts, long last) {
    long[] all = parts.flatMapToLong(Arrays::stream).filter(each -> each <= last).toArray();
    Arrays.sort(all);
    int size = 0;
    for (long each : all) {
      if (size == 0 || all[size - 1] != each) {
        all[size++] = each;
      }
    }
    return Arrays.copyOf(all, size);
  }

  /** The pairs that a shard counts, up to a fingerprint. */
  List<TokenPair> ownedBy(List<TokenPair> shard, int index, long last) {
    return shard.stream()
        .filter(
            pair -> {
              int place = Arrays.binarySearch(fingerprints, pair.fingerprint());
              return place >= 0 && owners[place] == index && pair.fingerprint() <= last;
            })
        .toList();
  }

  /** The fingerprint up to which the pairs have about so many source words. */
  long lastWithin(long words) {
    return words >= sourceWords
        ? Long.MAX_VALUE
        : fingerprints[(int) (fingerprints.length * words / sourceWords)];
  }
}
