package org.taiyaku.core.tokens;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.taiyaku.core.text.Script;

/** A unigram model of words, which cuts a chunk of one script in the most probable way. */
final class UnigramModel {
  private static final int MAX_WORD = 8;
  private static final int MAX_HAN_WORD = 4;
  private static final String NEVER_FIRST = "んゃゅょぁぃぅぇぉー々ะาำๆ";
  private static final String NEVER_LAST = "เแโใไເແໂໃໄ្္";
  // Log penalties on a word of no count: one for being new, one for each character past two.
  private static final double NEW_WORD = 3;
  private static final double NEW_CHARACTER = 4;
  private static final double LONE_KANJI = 6;
  private static final double MIN_JOINING_PMI = 2.3;
  private static final int MIN_TOTAL = 5000;

  private final Map<String, Integer> counts;
  private final double logTotal;
  private final boolean compounds;

  private UnigramModel(Map<String, Integer> counts, long total, boolean compounds) {
    this.counts = counts;
    this.logTotal = StrictMath.log((double) Math.max(total, MIN_TOTAL));
    this.compounds = compounds;
  }

  UnigramModel(Map<String, Integer> counts, boolean compounds) {
    this(counts, counts.values().stream().mapToLong(n -> n).sum(), compounds);
  }

  /**
   * Learns from Japanese kanji chunks, most of which are one word already. Shorter chunks come
   * first, and a longer one is cut where they explain it better than its own repeats do.
   */
  static UnigramModel ofCompounds(List<String> chunks, Runnable checkCancelled) {
    Map<String, Integer> types = tally(chunks);
    var counts = new HashMap<String, Integer>();
    var growing = new UnigramModel(counts, chunks.size(), true);
    var order = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
    for (String chunk : types.keySet().stream().sorted(order).toList()) {
      checkCancelled.run();
      int count = types.getOrDefault(chunk, 0);
      if (count > 2 && kanjiIn(chunk) < MAX_HAN_WORD) {
        counts.put(chunk, count - 2);
      }
      List<String> words = growing.cut(chunk);
      counts.remove(chunk);
      words.forEach(word -> counts.merge(word, count, Integer::sum));
    }
    return new UnigramModel(counts, true);
  }

  /** Learns from chunks of many words: cuts them by {@link Autonomy}, and counts the pieces. */
  static UnigramModel ofPhrases(List<String> chunks, Runnable checkCancelled) {
    List<Map.Entry<String, Integer>> types = List.copyOf(tally(chunks).entrySet());
    Map<String, Double> autonomy = Autonomy.of(chunks, MAX_WORD, checkCancelled);
    ToDoubleFunction<String> score =
        word -> {
          Double value = autonomy.get(word);
          return value == null || !canBeWord(word)
              ? -3.0 * word.length() * word.length()
              : value * word.length();
        };
    var counts = new HashMap<String, Integer>();
    for (var type : types) {
      checkCancelled.run();
      best(type.getKey(), score).forEach(word -> counts.merge(word, type.getValue(), Integer::sum));
    }
    Map<String, Integer> found = Map.copyOf(counts);
    counts.keySet().removeIf(word -> isPhrase(word, found));
    return new UnigramModel(counts, false)
        .recounted(types, true, checkCancelled)
        .recounted(types, false, checkCancelled);
  }

  /**
   * Counts this lexicon's own cuts, and may join lone characters to a neighbour that they favour.
   */
  private UnigramModel recounted(
      List<Map.Entry<String, Integer>> types, boolean join, Runnable checkCancelled) {
    var words = new HashMap<String, Integer>();
    var pairs = new HashMap<List<String>, Integer>();
    for (var type : types) {
      checkCancelled.run();
      int n = type.getValue();
      List<String> cut = cut(type.getKey());
      cut.forEach(word -> words.merge(word, n, Integer::sum));
      for (int i = 1; join && i < cut.size(); i++) {
        if (cut.get(i - 1).length() == 1 || cut.get(i).length() == 1) {
          pairs.merge(List.of(cut.get(i - 1), cut.get(i)), n, Integer::sum);
        }
      }
    }
    var alone = new UnigramModel(Map.copyOf(words), false);
    pairs.forEach(
        (pair, n) -> {
          String word = pair.get(0) + pair.get(1);
          double chance = alone.logProbability(pair.get(0)) + alone.logProbability(pair.get(1));
          boolean bound = StrictMath.log(n) - alone.logTotal - chance > MIN_JOINING_PMI;
          if (bound
              && n > 2
              && canBeWord(word)
              && pair.stream().noneMatch(UnigramModel::isParticle)) {
            words.merge(word, n, Integer::sum);
          }
        });
    Map<String, Integer> found = Map.copyOf(words);
    words.keySet().removeIf(word -> join && isPhrase(word, found));
    return new UnigramModel(words, false);
  }

  private static boolean isParticle(String word) {
    return word.length() == 1 && Japanese.PARTICLES.contains(word);
  }

  private static long kanjiIn(String word) {
    return word.codePoints().filter(c -> Script.of(c) == Script.HAN).count();
  }

  private static boolean canBeWord(String word) {
    char last = word.charAt(word.length() - 1);
    return word.length() == 1
        || (last != 'は'
            && last != 'が'
            && (Script.of(last) != Script.HAN || word.length() <= MAX_HAN_WORD));
  }

  /** Whether a string is too rare to trust, or is two words that are both about as common. */
  private static boolean isPhrase(String word, Map<String, Integer> counts) {
    int count = counts.getOrDefault(word, 0);
    if (word.length() < 3 || count < 2) {
      return word.length() > 1 && count < 2;
    }
    for (int cut = 1; cut < word.length(); cut++) {
      if (Stream.of(word.substring(0, cut), word.substring(cut))
          .allMatch(
              part ->
                  part.length() > 1
                      ? 3 * counts.getOrDefault(part, 0) > count
                      : isParticle(part) || "てか".contains(part))) {
        return true;
      }
    }
    return false;
  }

  Map<String, Integer> counts() {
    return counts;
  }

  List<String> cut(String chunk) {
    if (counts.isEmpty() && chunk.codePoints().allMatch(Character::isIdeographic)) {
      // With nothing learned any grouping is arbitrary, and one ideograph at least has a meaning.
      return chunk.codePoints().mapToObj(Character::toString).toList();
    }
    boolean oneWord = chunk.length() <= (compounds ? 2 : 1);
    return oneWord ? List.of(chunk) : best(chunk, this::logProbability);
  }

  private double logProbability(String word) {
    Integer count = counts.get(word);
    if (count != null) {
      return StrictMath.log(count) - logTotal;
    }
    double penalty = NEW_WORD + NEW_CHARACTER * Math.max(0, word.length() - 2);
    if (compounds
        && (Script.of(word.codePointAt(0)) != Script.HAN || kanjiIn(word) > MAX_HAN_WORD)) {
      return Double.NEGATIVE_INFINITY;
    } else if (compounds && word.length() == 1) {
      penalty += LONE_KANJI;
    } else if (isParticle(word)) {
      return -NEW_WORD;
    } else if (!compounds && !canBeWord(word)) {
      penalty += logTotal;
    }
    return -logTotal - penalty;
  }

  /** Viterbi search for the cut whose words have the highest total score. */
  private static List<String> best(String chunk, ToDoubleFunction<String> score) {
    int length = chunk.length();
    var totals = new double[length + 1];
    var starts = new int[length + 1];
    Arrays.fill(totals, 1, length + 1, Double.NEGATIVE_INFINITY);
    for (int end = 1; end <= length; end++) {
      if (end < length && !canCut(chunk, end)) {
        continue;
      }
      for (int start = Math.max(0, end - MAX_WORD); start < end; start++) {
        if (totals[start] > Double.NEGATIVE_INFINITY) {
          double total = totals[start] + score.applyAsDouble(chunk.substring(start, end));
          if (total > totals[end]) {
            totals[end] = total;
            starts[end] = start;
          }
        }
      }
    }
    var words = new ArrayList<String>();
    for (int end = length; end > 0; end = starts[end]) {
      words.add(chunk.substring(starts[end], end));
    }
    Collections.reverse(words);
    return words;
  }

  private static boolean canCut(String chunk, int at) {
    return !Character.isLowSurrogate(chunk.charAt(at))
        && !Clusters.attaches(chunk.codePointAt(at))
        && NEVER_FIRST.indexOf(chunk.charAt(at)) < 0
        && NEVER_LAST.indexOf(chunk.charAt(at - 1)) < 0;
  }

  private static Map<String, Integer> tally(List<String> chunks) {
    var types = new HashMap<String, Integer>();
    chunks.forEach(chunk -> types.merge(chunk, 1, Integer::sum));
    return types;
  }
}
