package org.taiyaku.core.tokens;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * How word-like each repeated string is, by normalised variation of branching entropy (Magistry and
 * Sagot 2012). With h(x) the entropy of the character after x, VBE(x₁…xₙ) = h(x₁…xₙ) − h(x₁…xₙ₋₁).
 * Subtracting the mean over strings of that length gives nVBE, and autonomy is the sum of nVBE to
 * the right and to the left.
 */
final class Autonomy {
  private static final char EDGE = ' ';

  private final String text;
  private final int maxLength;
  private final Runnable checkCancelled;
  private final long[] places;
  private final Map<String, Double> variations = new HashMap<>();

  private Autonomy(String text, int maxLength, Runnable checkCancelled) {
    this.checkCancelled = checkCancelled;
    this.text = text;
    this.maxLength = maxLength;
    places = new long[text.length()];
    Arrays.setAll(places, i -> i);
  }

  /** The autonomy of every string of up to {@code maxLength} that the runs hold twice or more. */
  static Map<String, Double> of(Collection<String> runs, int maxLength, Runnable checkCancelled) {
    String text = EDGE + String.join(String.valueOf(EDGE), runs) + EDGE;
    Map<String, Double> right =
        new Autonomy(text, maxLength, checkCancelled).normalisedVariations();
    Map<String, Double> left =
        new Autonomy(reverse(text), maxLength, checkCancelled).normalisedVariations();
    right.replaceAll((string, value) -> value + left.getOrDefault(reverse(string), 0.0));
    return right;
  }

  private Map<String, Double> normalisedVariations() {
    visit(0, places.length, 0, 0);
    var sums = new double[maxLength + 1];
    var counts = new int[maxLength + 1];
    variations.forEach(
        (string, value) -> {
          sums[string.length()] += value;
          counts[string.length()]++;
        });
    variations.replaceAll((s, value) -> value - sums[s.length()] / counts[s.length()]);
    return variations;
  }

  /** Sorts places that share {@code length} characters by the next one, and descends. */
  private void visit(int from, int to, int length, double prefixEntropy) {
    if (length <= 1) {
      checkCancelled.run();
    }
    for (int i = from; i < to; i++) {
      int place = (int) places[i];
      places[i] = (long) text.charAt(place + length) << 32 | place;
    }
    Arrays.sort(places, from, to);
    double total = to - from;
    double entropy = 0;
    for (int start = from, end; start < to; start = end) {
      end = groupEnd(start, to);
      // Anything may lie past the edge of a run, so each edge counts as a different neighbour.
      int alike = places[start] >> 32 == EDGE ? 1 : end - start;
      entropy -= (end - start) / total * StrictMath.log(alike / total);
    }
    if (length > 0) {
      int place = (int) places[from];
      variations.put(text.substring(place, place + length), entropy - prefixEntropy);
    }
    for (int start = from, end; start < to && length < maxLength; start = end) {
      end = groupEnd(start, to);
      if (end - start > 1 && places[start] >> 32 != EDGE) {
        visit(start, end, length + 1, entropy);
      }
    }
  }

  private int groupEnd(int start, int limit) {
    int end = start + 1;
    while (end < limit && places[end] >> 32 == places[start] >> 32) {
      end++;
    }
    return end;
  }

  private static String reverse(String string) {
    var reversed = new char[string.length()];
    for (int i = 0; i < reversed.length; i++) {
      reversed[i] = string.charAt(reversed.length - 1 - i);
    }
    return new String(reversed);
  }
}
