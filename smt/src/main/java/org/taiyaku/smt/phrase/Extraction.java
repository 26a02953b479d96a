package org.taiyaku.smt.phrase;

import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.model.Example;

/**
 * The translations of one source span in one stored pair that are consistent with its links (Koehn
 * et al. 2003): at least one link lies inside the two spans, and none leaves them. They are the
 * target spans that start from {@code earliest} to {@code first} and end from {@code last} to
 * {@code latest}, all inclusive; the words outside {@code first} and {@code last} have no links.
 *
 * @param before the span's orientation from the linked target word before it
 * @param after the orientation of the linked target word after it
 */
public record Extraction(
    int earliest, int first, int last, int latest, Orientation before, Orientation after) {
  /** The most words without links that a translation takes in at each end. */
  public static final int REACH = 3;

  /**
   * Extracts the source words from {@code from} up to {@code to}; null if nothing is consistent.
   */
  public static @Nullable Extraction of(Example example, int from, int to) {
    int first = example.target.length;
    int last = -1;
    // The nearest linked source words on each side. The sentence's two ends are linked too.
    int left = -1;
    int right = example.source.length;
    for (int link = 0; link < example.linkCount(); link++) {
      int j = example.linkSource(link);
      if (j < from) {
        left = j;
      } else if (j >= to) {
        right = j;
        break;
      } else {
        first = Math.min(first, example.linkTarget(link));
        last = Math.max(last, example.linkTarget(link));
      }
    }
    if (last < 0) {
      return null;
    }
    // The nearest linked target words on each side, and their source words nearest to the span.
    int previous = -1;
    int previousSource = -1;
    int next = example.target.length;
    int nextSource = example.source.length;
    for (int link = 0; link < example.linkCount(); link++) {
      int j = example.linkSource(link);
      int i = example.linkTarget(link);
      if (i < first) {
        if (i > previous || (i == previous && j < from)) {
          previous = i;
          previousSource = j;
        }
      } else if (i > last) {
        if (i < next || (i == next && nextSource < from)) {
          next = i;
          nextSource = j;
        }
      } else if (j < from || j >= to) {
        return null;
      }
    }
    return new Extraction(
        Math.max(previous + 1, first - REACH),
        first,
        last,
        Math.min(next - 1, last + REACH),
        Orientation.of(previousSource < from, previousSource == left || previousSource == right),
        Orientation.of(nextSource >= to, nextSource == left || nextSource == right));
  }
}
