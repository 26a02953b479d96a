package org.taiyaku.smt.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.text.EditDistance;

/**
 * Exact top-k search over sentences of word ids, by the score of Watanabe and Sumita (2003).
 *
 * <pre>
 * tfidf = Σ over the query's positions whose word is in the sentence of log(N / df) / log N / |query|
 * score = 1 if dis = 0, otherwise (1 − α)(1 − dis / |query|) + α · tfidf
 * </pre>
 *
 * {@link #scan} is the plain form. {@link #search} gives the same list, but computes the distance
 * only where the count of shared words leaves a sentence a chance.
 */
public final class SentenceIndex {
  /** Passed as the sentence to leave out, leaves none out. */
  public static final int NONE = -1;

  /** The share of tf/idf in the score, against edit distance. */
  public static final double DEFAULT_ALPHA = 0.2;

  private static final Comparator<Hit> BEST_FIRST =
      Comparator.comparingDouble(Hit::score).reversed().thenComparingInt(Hit::index);
  // Bounds are summed in another order than scores, and in floats.
  private static final double SLACK = 1e-4;

  /** A sentence's number in the corpus, its edit distance from the query, and its score. */
  public record Hit(int index, int distance, double score) {}

  /** Where a phrase starts: a sentence's number in the corpus, and a position in it. */
  public record Place(int index, int position) {}

  /** How often a phrase occurs, and some or all of the places. */
  public record Occurrences(long total, List<Place> sample) {}

  private final List<Shard> shards;
  private final int size;
  private final int longestPhrase;

  /** Starts empty. {@link #occurrences} will find phrases of up to so many words; 0 saves space. */
  public SentenceIndex(int longestPhrase) {
    this(List.of(), 0, longestPhrase);
  }

  private SentenceIndex(List<Shard> shards, int size, int longestPhrase) {
    this.longestPhrase = longestPhrase;
    this.shards = shards;
    this.size = size;
  }

  /**
   * Returns an index with more sentences at its end. Each shard is over twice the size of the next,
   * so there are few of them, and the large ones are shared with this index.
   */
  public SentenceIndex add(List<int[]> sentences) {
    if (sentences.isEmpty()) {
      return this;
    }
    var kept = new ArrayList<>(shards);
    var merged = new ArrayList<>(sentences);
    while (!kept.isEmpty() && kept.get(kept.size() - 1).lengths.length <= 2 * merged.size()) {
      merged.addAll(0, Arrays.asList(kept.remove(kept.size() - 1).sentences));
    }
    return new SentenceIndex(kept, size + sentences.size() - merged.size(), longestPhrase)
        .addShard(merged);
  }

  /** Like {@link #add}, but never merges shards, on which the samples of occurrences depend. */
  public SentenceIndex addShard(List<int[]> sentences) {
    return addShard(sentences, null);
  }

  /** Writes the order of the phrases in the last shard, which is what takes time to find. */
  public void writeShard(ModelFile.Output out) {
    shards.get(shards.size() - 1).suffixes.write(out);
  }

  /** Like {@link #addShard}, with the order that {@link #writeShard} wrote for these sentences. */
  public SentenceIndex readShard(ModelFile.Input in, List<int[]> sentences) {
    return addShard(sentences, SuffixArray.read(in, sentences));
  }

  private SentenceIndex addShard(List<int[]> sentences, long @Nullable [] places) {
    var more = new ArrayList<>(shards);
    more.add(new Shard(size, sentences.toArray(int[][]::new), longestPhrase, places));
    return new SentenceIndex(List.copyOf(more), size + sentences.size(), longestPhrase);
  }

  /** The number of sentences. */
  public int size() {
    return size;
  }

  /** A sentence's words, which the caller must not change. */
  public int[] sentence(int index) {
    int s = shards.size() - 1;
    while (shards.get(s).first > index) {
      s--;
    }
    return shards.get(s).sentences[index - shards.get(s).first];
  }

  /** The number of sentences that have a word. */
  public int frequency(int word) {
    int frequency = 0;
    for (Shard shard : shards) {
      frequency += shard.frequency(word);
    }
    return frequency;
  }

  /** The numbers of the sentences equal to a query that is not empty, in corpus order. */
  public List<Integer> equalTo(int[] query) {
    var found = new ArrayList<Integer>();
    for (Shard shard : shards) {
      int rarest = query[0];
      for (int word : query) {
        rarest = shard.frequency(word) < shard.frequency(rarest) ? word : rarest;
      }
      for (int p = 0; p < shard.frequency(rarest); p++) {
        int s = shard.postings[shard.offsets[rarest] + p];
        if (Arrays.equals(query, shard.sentences[s])) {
          found.add(shard.first + s);
        }
      }
    }
    return found;
  }

  /**
   * Where the words from {@code from} on occur: an entry for the first word, one for the first two,
   * and so on while there are any. A common phrase gets an even sample of about {@code limit}.
   */
  public List<Occurrences> occurrences(int[] words, int from, int limit) {
    var result = new ArrayList<Occurrences>();
    var lows = new int[shards.size()];
    int[] highs = shards.stream().mapToInt(shard -> shard.suffixes.size()).toArray();
    for (int n = 0; n < longestPhrase && from + n < words.length && words[from + n] >= 0; n++) {
      long total = 0;
      for (int s = 0; s < lows.length; s++) {
        SuffixArray suffixes = shards.get(s).suffixes;
        lows[s] = suffixes.lowerBound(lows[s], highs[s], n, words[from + n]);
        highs[s] = suffixes.lowerBound(lows[s], highs[s], n, words[from + n] + 1);
        total += highs[s] - lows[s];
      }
      if (total == 0) {
        break;
      }
      var places = new ArrayList<Place>();
      for (int s = 0; s < lows.length; s++) {
        Shard shard = shards.get(s);
        long count = (long) highs[s] - lows[s];
        long taken = Math.min(count, (count * limit + total - 1) / total);
        for (long t = 0; t < taken; t++) {
          int rank = lows[s] + (int) ((2 * t + 1) * count / (2 * taken));
          int sentence = shard.suffixes.sentence(rank);
          int position = shard.suffixes.position(rank);
          if (position + n < shard.lengths[sentence]) { // Only a damaged order fails this.
            places.add(new Place(shard.first + sentence, position));
          }
        }
      }
      result.add(new Occurrences(total, places));
    }
    return result;
  }

  /** How often a phrase occurs. Only as many of its words count as the index can tell apart. */
  public long count(int[] phrase) {
    long total = 0;
    for (Shard shard : shards) {
      int low = 0;
      int high = shard.suffixes.size();
      for (int n = 0; n < Math.min(phrase.length, longestPhrase) && low < high; n++) {
        low = shard.suffixes.lowerBound(low, high, n, phrase[n]);
        high = shard.suffixes.lowerBound(low, high, n, phrase[n] + 1);
      }
      total += high - low;
    }
    return total;
  }

  /** Scores one sentence against a query that is not empty. */
  public Hit score(int[] query, int index, double alpha) {
    int[] sentence = sentence(index);
    return new Query(query, alpha, NONE)
        .hit(index, sentence, EditDistance.between(query, sentence));
  }

  /** What {@link #search} returns, found by scoring every sentence in full. */
  public List<Hit> scan(int[] words, int k, double alpha, int leftOut) {
    var query = new Query(words, alpha, leftOut);
    var best = new PriorityQueue<>(BEST_FIRST.reversed());
    for (int index = 0; index < size && words.length > 0 && k > 0; index++) {
      if (index != leftOut) {
        int[] sentence = sentence(index);
        offer(best, k, query.hit(index, sentence, EditDistance.between(words, sentence)));
      }
    }
    return best.stream().sorted(BEST_FIRST).toList();
  }

  /**
   * The k best sentences, best first, with ties in corpus order, as if the sentence numbered {@code
   * leftOut} had never been stored. A negative id is a word that no sentence has.
   */
  public List<Hit> search(int[] words, int k, double alpha, int leftOut) {
    if (words.length == 0 || k <= 0) {
      return List.of();
    }
    var query = new Query(words, alpha, leftOut);
    var best = new PriorityQueue<>(BEST_FIRST.reversed());
    for (Shard shard : shards) {
      search(shard, query, k, best);
    }
    return best.stream().sorted(BEST_FIRST).toList();
  }

  /**
   * A sentence of n words that shares c of the query's m positions is at least max(m, n) − c edits
   * away. Bounds are kept as m · score, in which a shared position is worth (1 − α) + α · idf.
   */
  private static void search(Shard shard, Query query, int k, PriorityQueue<Hit> best) {
    int m = query.words.length;
    float perEdit = (float) (1 - query.alpha);
    var rareWorth = new float[shard.lengths.length];
    var commonWorth = new float[Long.SIZE];
    long common = 0;
    for (int i = 0; i < m; i++) {
      int word = query.words[i];
      float worth = (float) (perEdit + query.alpha * query.idf[i]);
      int bit = shard.bit(word);
      if (bit >= 0) {
        common |= 1L << bit;
        commonWorth[bit] += worth;
      } else if (shard.frequency(word) > 0) {
        for (int p = shard.offsets[word]; p < shard.offsets[word + 1]; p++) {
          rareWorth[shard.postings[p]] += worth;
        }
      }
    }
    // The most that any c of the common words can be worth.
    float[] sorted = commonWorth.clone();
    Arrays.sort(sorted);
    var mostWorth = new float[Long.SIZE + 1];
    for (int c = 1; c <= Long.SIZE; c++) {
      mostWorth[c] = mostWorth[c - 1] + sorted[Long.SIZE - c];
    }

    var distance = new BitParallelDistance(query.words, shard.vocabularySize);
    float needed = needed(best, k, query);
    for (int s = 0; s < rareWorth.length; s++) {
      long shared = shard.signatures[s] & common;
      float bound = rareWorth[s] - perEdit * Math.max(0, shard.lengths[s] - m);
      if (bound + mostWorth[Long.bitCount(shared)] < needed) {
        continue;
      }
      for (; shared != 0; shared &= shared - 1) {
        bound += commonWorth[Long.numberOfTrailingZeros(shared)];
      }
      if (bound < needed || shard.first + s == query.leftOut) {
        continue;
      }
      int edits = distance.to(shard.sentences[s]);
      if (edits == 0 || perEdit * (m - edits) + query.alpha * query.totalIdf >= needed) {
        offer(best, k, query.hit(shard.first + s, shard.sentences[s], edits));
        needed = needed(best, k, query);
      }
    }
  }

  /** The bound below which a sentence can neither enter the list nor be an exact match. */
  private static float needed(PriorityQueue<Hit> best, int k, Query query) {
    if (best.size() < k) {
      return Float.NEGATIVE_INFINITY;
    }
    int m = query.words.length;
    double ofExactMatch = (1 - query.alpha) * m + query.alpha * query.totalIdf;
    return (float) (Math.min(best.element().score() * m, ofExactMatch) - SLACK * m);
  }

  private static void offer(PriorityQueue<Hit> best, int k, Hit hit) {
    if (best.size() < k) {
      best.add(hit);
    } else if (hit.score() > best.element().score()) { // Hits arrive in corpus order.
      best.remove();
      best.add(hit);
    }
  }

  private final class Query {
    final int[] words;
    final double alpha;
    final int leftOut;
    final double[] idf;
    final double totalIdf;

    Query(int[] words, double alpha, int leftOut) {
      this.words = words;
      this.alpha = alpha;
      this.leftOut = leftOut;
      int[] ignored = leftOut == NONE ? new int[0] : sentence(leftOut);
      double n = leftOut == NONE ? size : size - 1;
      idf = new double[words.length];
      for (int i = 0; i < words.length; i++) {
        int df = frequency(words[i]) - (contains(ignored, words[i]) ? 1 : 0);
        idf[i] = df == 0 || n <= 1 ? 0 : Math.log(n / df) / Math.log(n);
      }
      totalIdf = Arrays.stream(idf).sum();
    }

    Hit hit(int index, int[] sentence, int distance) {
      double tfidf = 0;
      for (int i = 0; i < words.length; i++) {
        tfidf += contains(sentence, words[i]) ? idf[i] : 0;
      }
      double m = words.length;
      double score = distance == 0 ? 1 : (1 - alpha) * (1 - distance / m) + alpha * (tfidf / m);
      return new Hit(index, distance, score);
    }
  }

  private static boolean contains(int[] sentence, int word) {
    for (int other : sentence) {
      if (other == word) {
        return true;
      }
    }
    return false;
  }
}
