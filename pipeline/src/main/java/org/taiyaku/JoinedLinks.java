package org.taiyaku;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.Alignment.Link;

/**
 * Makes one alignment of two aligners' links. Those that both found are kept. The rest are taken
 * from the surest down, unless they contradict what is kept: a link must join two free words, or
 * give a free word to the phrase beside it.
 */
final class JoinedLinks {
  private JoinedLinks() {}

  /** A link's confidence is the mean of the two, where an aligner that lacks it gives 0. */
  static Alignment of(Alignment first, Alignment second) {
    var halves =
        new TreeMap<Link, Double>(
            Comparator.comparingInt(Link::source).thenComparingInt(Link::target));
    for (Alignment alignment : List.of(first, second)) {
      alignment.links().forEach(link -> halves.merge(link, link.confidence() / 2, Double::sum));
    }
    var candidates = new ArrayList<Link>();
    halves.forEach((link, mean) -> candidates.add(new Link(link.source(), link.target(), mean)));
    candidates.sort(Comparator.comparingDouble(Link::confidence).reversed());
    var kept = new ArrayList<Link>();
    var sources = new BitSet();
    var targets = new BitSet();
    for (Link link : candidates) {
      int j = link.source();
      int i = link.target();
      boolean shared = first.contains(j, i) && second.contains(j, i);
      int free = (sources.get(j) ? 0 : 1) + (targets.get(i) ? 0 : 1);
      if (shared
          || free == 2
          || (free == 1 && kept.stream().anyMatch(near -> extendsPhrase(link, near)))) {
        kept.add(link);
        sources.set(j);
        targets.set(i);
      }
    }
    return new Alignment(kept);
  }

  private static boolean extendsPhrase(Link link, Link kept) {
    return Math.abs(link.source() - kept.source()) + Math.abs(link.target() - kept.target()) == 1;
  }
}
