package org.taiyaku.core.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Levenshtein distance: the fewest insertions, deletions and substitutions of words. */
public final class EditDistance {
  private EditDistance() {}

  /** The distance between two lists of words. */
  public static int between(List<String> a, List<String> b) {
    var ids = new HashMap<String, Integer>();
    return between(number(a, ids), number(b, ids));
  }

  /** The distance between two arrays of word ids. */
  public static int between(int[] a, int[] b) {
    // row[j] is the distance from the first i of a to the first j of b.
    var row = new int[b.length + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= a.length; i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length; j++) {
        int substituted = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length];
  }

  private static int[] number(List<String> words, Map<String, Integer> ids) {
    return words.stream().mapToInt(word -> ids.computeIfAbsent(word, w -> ids.size())).toArray();
  }
}
