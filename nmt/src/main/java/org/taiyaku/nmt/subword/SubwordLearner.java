package org.taiyaku.nmt.subword;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Vocabulary;

/**
 * Learns pieces. Common words are kept whole. The rest start as characters, and in each round their
 * most frequent neighbouring pieces are merged, as in byte-pair encoding (Sennrich et al. 2016).
 */
public final class SubwordLearner {
  private static final int ROUNDS = 6;
  private static final double WHOLE_WORD_SHARE = 0.75;

  private final int minCount;
  private final Workers workers;
  private final Map<String, Long> rareWords = new HashMap<>();
  private final Set<String> wholeWords = new LinkedHashSet<>();
  private final Set<String> characters;
  private final Set<String> merged = new HashSet<>();

  private SubwordLearner(Map<String, Long> wordCounts, int room, int minCount, Workers workers) {
    this.workers = workers;
    this.minCount = minCount;
    mostFrequent(wordCounts, minCount, (int) (WHOLE_WORD_SHARE * room))
        .forEach(word -> wholeWords.add(Subwords.WORD_START + word));
    var characterCounts = new HashMap<String, Long>();
    wordCounts.forEach(
        (word, count) -> {
          if (!wholeWords.contains(Subwords.WORD_START + word) && Subwords.isSpelled(word)) {
            rareWords.put(word, count);
            for (int i = 0; i < word.length(); i = word.offsetByCodePoints(i, 1)) {
              characterCounts.merge(
                  Subwords.piece(word, i, word.offsetByCodePoints(i, 1)), count, Long::sum);
            }
          }
        });
    // A character seen once is left out, so that training also meets words that cannot be spelled.
    characters = new HashSet<>(mostFrequent(characterCounts, 2, room - wholeWords.size()));
  }

  /**
   * Learns at most {@code maxSize} pieces. Those longer than a character occur {@code minCount}
   * times.
   */
  public static Subwords learn(Map<String, Long> wordCounts, int maxSize, int minCount) {
    return learn(wordCounts, maxSize, minCount, Workers.CALLER);
  }

  /** The same, on the calling thread. The workers can cancel it. */
  public static Subwords learn(
      Map<String, Long> wordCounts, int maxSize, int minCount, Workers workers) {
    int room = maxSize - Subwords.RESERVED;
    var learner = new SubwordLearner(wordCounts, room, minCount, workers);
    for (int round = 0; round < ROUNDS; round++) {
      int free =
          room - learner.wholeWords.size() - learner.characters.size() - learner.merged.size();
      learner.merge(round == ROUNDS - 1 ? free : free / 2);
    }
    var pieces = new LinkedHashSet<>(learner.wholeWords);
    // A piece that training never uses would keep its random embedding, so it goes.
    pieces.addAll(mostFrequent(learner.count(1), 1, room));
    return new Subwords(new Vocabulary(Subwords.RESERVED, List.copyOf(pieces)));
  }

  private void merge(int limit) {
    merged.addAll(mostFrequent(count(2), minCount, limit));
    Map<String, Long> uses = count(1);
    merged.removeIf(piece -> uses.getOrDefault(piece, 0L) < minCount);
  }

  /** How often each run of {@code length} pieces occurs in the rare words, as now spelled. */
  private Map<String, Long> count(int length) {
    var counts = new HashMap<String, Long>();
    rareWords.forEach(
        (word, count) -> {
          workers.checkCancelled();
          List<String> pieces = Subwords.fewestPieces(word, this::isPiece);
          for (int i = 0; i + length <= pieces.size(); i++) {
            counts.merge(String.join("", pieces.subList(i, i + length)), count, Long::sum);
          }
        });
    return counts;
  }

  private boolean isPiece(String piece) {
    return merged.contains(piece) || characters.contains(piece) || wholeWords.contains(piece);
  }

  private static List<String> mostFrequent(Map<String, Long> counts, int minCount, int limit) {
    return counts.entrySet().stream()
        .filter(entry -> entry.getValue() >= minCount)
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(limit)
        .map(Map.Entry::getKey)
        .toList();
  }
}
