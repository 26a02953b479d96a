package org.taiyaku.check.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The part of the table of source and target positions that a search visits: a strip along the
 * anchors. Its width is bounded, so its area grows with the texts' length and not with its square.
 */
public final class Band {
  private static final int MARGIN = 16;
  // The most sentences by which two texts can drift apart between two anchors.
  private static final int MAX_DRIFT = 500;

  private final int[] first;
  private final int[] last;

  /** A source and a target sentence that probably translate each other. */
  public record Anchor(int source, int target) {}

  private Band(int[] first, int[] last) {
    this.first = first;
    this.last = last;
  }

  /** The strip along the most anchors that keep their order in both texts. There may be none. */
  public static Band along(List<Anchor> anchors, int sources, int targets) {
    var first = new int[sources + 1];
    var last = new int[sources + 1];
    Arrays.fill(first, targets);
    var corners = new ArrayList<>(longestChain(anchors));
    corners.add(new Anchor(sources, targets));
    var from = new Anchor(0, 0);
    for (Anchor to : corners) {
      int down = to.source - from.source;
      int across = to.target - from.target;
      // Gaps on both sides can cancel out, so a long stretch gets room even if its ends agree.
      int drift = Math.min(MAX_DRIFT, Math.abs(across - down) + (int) (2 * Math.sqrt(down)));
      for (int row = 0; row <= down; row++) {
        int enters = from.target + (int) ((long) across * row / (down + 1));
        int leaves = from.target + (int) ((long) across * (row + 1) / (down + 1));
        int j = from.source + row;
        first[j] = Math.min(first[j], Math.max(from.target, enters - drift));
        last[j] = Math.max(last[j], Math.min(to.target, leaves + drift));
      }
      from = to;
    }
    // An anchor may be some sentences out on either side. Both edges only ever rise.
    var widerFirst = new int[sources + 1];
    var widerLast = new int[sources + 1];
    Arrays.setAll(widerFirst, j -> Math.max(0, first[Math.max(0, j - MARGIN)] - MARGIN));
    Arrays.setAll(widerLast, j -> Math.min(targets, last[Math.min(sources, j + MARGIN)] + MARGIN));
    return new Band(widerFirst, widerLast);
  }

  /** The longest increasing subsequence, by patience sorting. */
  private static List<Anchor> longestChain(List<Anchor> anchors) {
    List<Anchor> sorted =
        anchors.stream()
            .sorted(Comparator.comparingInt(Anchor::source).thenComparingInt(a -> -a.target))
            .toList();
    var endTargets = new int[sorted.size()];
    var ends = new int[sorted.size()];
    var before = new int[sorted.size()];
    int longest = 0;
    for (int a = 0; a < sorted.size(); a++) {
      int found = Arrays.binarySearch(endTargets, 0, longest, sorted.get(a).target);
      int place = found < 0 ? -found - 1 : found;
      endTargets[place] = sorted.get(a).target;
      ends[place] = a;
      before[a] = place == 0 ? -1 : ends[place - 1];
      longest = Math.max(longest, place + 1);
    }
    var chain = new Anchor[longest];
    for (int a = longest == 0 ? -1 : ends[longest - 1]; a >= 0; a = before[a]) {
      chain[--longest] = sorted.get(a);
    }
    return List.of(chain);
  }

  int sources() {
    return first.length - 1;
  }

  int first(int j) {
    return first[j];
  }

  int last(int j) {
    return last[j];
  }

  boolean contains(int j, int i) {
    return j >= 0 && i >= first[j] && i <= last[j];
  }
}
