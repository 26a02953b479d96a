package org.taiyaku.smt.search.hiero;

import java.util.Arrays;
import org.taiyaku.smt.model.Example;

/**
 * Which source spans of one stored pair are consistent with its links. {@link
 * org.taiyaku.smt.phrase.Extraction} reads all the links to tell that of one span. Rules ask about
 * many, so here each word's links are gathered once.
 */
final class LinkedSpans {
  final Example example;

  // For each source word, the first target word that it is linked to and the one after the last.
  private final int[] targets;
  // The same for each target word.
  private final int[] sources;

  /** The translation of the latest consistent span, from its first linked word to past its last. */
  int targetFrom;

  int targetTo;

  LinkedSpans(Example example) {
    this.example = example;
    targets = unlinked(example.source.length);
    sources = unlinked(example.target.length);
    for (int link = 0; link < example.linkCount(); link++) {
      widen(targets, example.linkSource(link), example.linkTarget(link));
      widen(sources, example.linkTarget(link), example.linkSource(link));
    }
  }

  private static int[] unlinked(int words) {
    var bounds = new int[2 * words];
    Arrays.setAll(bounds, at -> at % 2 == 0 ? Integer.MAX_VALUE : 0);
    return bounds;
  }

  private static void widen(int[] bounds, int word, int partner) {
    bounds[2 * word] = Math.min(bounds[2 * word], partner);
    bounds[2 * word + 1] = Math.max(bounds[2 * word + 1], partner + 1);
  }

  /** Whether the source words from {@code from} up to {@code to} have a link, and none leaves. */
  boolean isConsistent(int from, int to) {
    int start = Integer.MAX_VALUE;
    int end = 0;
    for (int j = from; j < to; j++) {
      start = Math.min(start, targets[2 * j]);
      end = Math.max(end, targets[2 * j + 1]);
    }
    for (int i = start; i < end; i++) {
      if (sources[2 * i] < from || sources[2 * i + 1] > to) {
        return false;
      }
    }
    targetFrom = start;
    targetTo = end;
    return end > 0;
  }
}
