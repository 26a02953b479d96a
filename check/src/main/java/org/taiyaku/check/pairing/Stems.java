package org.taiyaku.check.pairing;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.Words;

/**
 * One text's words, cut to their first letters and numbered. Inflected forms then count together,
 * and so do cognates such as "Expedition" and "expédition".
 */
public final class Stems {
  private static final int LETTERS = 5;
  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");

  private final Map<String, Integer> ids = new HashMap<>();
  private final Map<String, Integer> idsOfWords = new HashMap<>();
  private final int[][] bySentence;
  private final List<List<Integer>> sentencesByStem = new ArrayList<>();
  private final int[] countBefore;

  /** Reads a text's sentences. */
  public Stems(List<Sentence> sentences) {
    bySentence = new int[sentences.size()][];
    countBefore = new int[sentences.size() + 1];
    for (int s = 0; s < sentences.size(); s++) {
      bySentence[s] =
          sentences.get(s).words().stream()
              .mapToInt(word -> idsOfWords.computeIfAbsent(word, this::number))
              .sorted()
              .distinct()
              .toArray();
      countBefore[s + 1] = countBefore[s] + bySentence[s].length;
      for (int stem : bySentence[s]) {
        sentencesByStem.get(stem).add(s);
      }
    }
  }

  private int number(String word) {
    int id = ids.computeIfAbsent(stem(word), stem -> ids.size());
    if (id == sentencesByStem.size()) {
      sentencesByStem.add(new ArrayList<>());
    }
    return id;
  }

  private static String stem(String word) {
    String plain =
        ACCENTS.matcher(Words.normalise(Words.fold(word), Normalizer.Form.NFKD)).replaceAll("");
    if (Words.isNumber(plain)) {
      // 1,000.5 is 1.000,5 elsewhere.
      return plain.replace(",", "").replace(".", "");
    }
    return Words.isVerbatim(word) ? plain : plain.substring(0, Math.min(plain.length(), LETTERS));
  }

  /** Each word as the text spells it, with the number of its stem. */
  Map<String, Integer> words() {
    return idsOfWords;
  }

  /** The number of a word's stem, or -1 if the text lacks it. */
  int find(String word) {
    return ids.getOrDefault(stem(word), -1);
  }

  /** How many different stems there are. */
  int size() {
    return ids.size();
  }

  int sentences() {
    return bySentence.length;
  }

  /** The different stems of a sentence, in rising order. */
  int[] of(int sentence) {
    return bySentence[sentence];
  }

  /** The different stems of some sentences. */
  int[] of(int start, int end) {
    return IntStream.range(start, end).flatMap(s -> Arrays.stream(of(s))).distinct().toArray();
  }

  boolean has(int sentence, int stem) {
    return Arrays.binarySearch(bySentence[sentence], stem) >= 0;
  }

  List<Integer> sentencesWith(int stem) {
    return sentencesByStem.get(stem);
  }

  /** The sum of the sentences' numbers of stems. */
  int count(int start, int end) {
    return countBefore[end] - countBefore[start];
  }
}
