package org.taiyaku.check.pairing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A lexicon for two texts: for each stem of one, the stems of the other that may translate it. */
public final class Partners {
  // G² that two stems must reach to be paired by where they occur; chance gives it once in 2,000.
  private static final double MIN_ASSOCIATION = 12;
  // A stem in more sentences than this places none of them.
  private static final int MAX_ANCHOR_SENTENCES = 3;

  final Stems source;
  final Stems target;
  private final List<Set<Integer>> ofSource;
  private final List<Set<Integer>> ofTarget;

  /**
   * Pairs the stems that are spelled alike, that a dictionary joins, or that occur together in the
   * groups found so far.
   */
  public Partners(
      Stems source,
      Stems target,
      Function<String, ? extends Collection<String>> dictionary,
      List<Group> paired) {
    this.source = source;
    this.target = target;
    ofSource = emptySets(source.size());
    ofTarget = emptySets(target.size());
    source
        .words()
        .forEach(
            (word, f) -> {
              join(f, target.find(word));
              dictionary.apply(word).forEach(translation -> join(f, target.find(translation)));
            });
    List<int[]> sources =
        paired.stream().map(g -> source.of(g.sourceStart(), g.sourceEnd())).toList();
    List<int[]> targets =
        paired.stream().map(g -> target.of(g.targetStart(), g.targetEnd())).toList();
    int[] forward = companions(sources, source.size(), targets, target.size());
    int[] backward = companions(targets, target.size(), sources, source.size());
    IntStream.range(0, forward.length).forEach(f -> join(f, forward[f]));
    IntStream.range(0, backward.length).forEach(e -> join(backward[e], e));
  }

  private static List<Set<Integer>> emptySets(int count) {
    return IntStream.range(0, count).<Set<Integer>>mapToObj(n -> new TreeSet<>()).toList();
  }

  private void join(int f, int e) {
    if (f >= 0 && e >= 0) {
      ofSource.get(f).add(e);
      ofTarget.get(e).add(f);
    }
  }

  /**
   * For each stem of one side, the other side's that is most often with it and not without, or -1.
   */
  private static int[] companions(
      List<int[]> own, int ownStems, List<int[]> other, int otherStems) {
    List<Set<Integer>> groupsWith = emptySets(ownStems);
    var otherCounts = new int[otherStems];
    for (int g = 0; g < own.size(); g++) {
      for (int stem : own.get(g)) {
        groupsWith.get(stem).add(g);
      }
      for (int stem : other.get(g)) {
        otherCounts[stem]++;
      }
    }
    var companions = new int[ownStems];
    var together = new int[otherStems];
    for (int stem = 0; stem < ownStems; stem++) {
      Set<Integer> groups = groupsWith.get(stem);
      var met = new ArrayList<Integer>();
      for (int g : groups) {
        for (int candidate : other.get(g)) {
          if (together[candidate]++ == 0) {
            met.add(candidate);
          }
        }
      }
      companions[stem] = -1;
      double best = MIN_ASSOCIATION;
      for (int candidate : met) {
        double g2 =
            association(together[candidate], groups.size(), otherCounts[candidate], own.size());
        together[candidate] = 0;
        if (g2 > best) {
          best = g2;
          companions[stem] = candidate;
        }
      }
    }
    return companions;
  }

  /** Dunning's (1993) G² for stems in a and b of n groups, and together in both. Once is chance. */
  private static double association(int both, int a, int b, int n) {
    if (both < 2 || (long) both * n <= (long) a * b) {
      return 0;
    }
    double cells = xLogX(both) + xLogX(a - both) + xLogX(b - both) + xLogX(n - a - b + both);
    return 2 * (cells - xLogX(a) - xLogX(n - a) - xLogX(b) - xLogX(n - b) + xLogX(n));
  }

  private static double xLogX(int x) {
    return x == 0 ? 0 : x * Math.log(x);
  }

  List<Set<Integer>> ofSource() {
    return ofSource;
  }

  List<Set<Integer>> ofTarget() {
    return ofTarget;
  }

  /** The places of partners that are rare, and equally rare in both texts. */
  public List<Band.Anchor> anchors() {
    var anchors = new ArrayList<Band.Anchor>();
    for (int f = 0; f < ofSource.size(); f++) {
      List<Integer> here = source.sentencesWith(f);
      for (int e : ofSource.get(f)) {
        List<Integer> there = target.sentencesWith(e);
        if (here.size() == there.size() && here.size() <= MAX_ANCHOR_SENTENCES) {
          IntStream.range(0, here.size())
              .forEach(k -> anchors.add(new Band.Anchor(here.get(k), there.get(k))));
        }
      }
    }
    return anchors;
  }
}
