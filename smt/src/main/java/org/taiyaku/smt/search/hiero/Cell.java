package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.phrase.Phrase;

/** What the {@link Chart} knows of one span. */
final class Cell {
  /** The rules with words that fit the span. */
  final List<ScoredRule> rules = new ArrayList<>();

  /** The items, in the order in which to try them. */
  List<ChartItem> all = List.of();

  // A chain of joins or of swaps grows only to the left, or it would have many trees (Wu 1997).
  List<ChartItem> butJoins = List.of();
  List<ChartItem> butSwaps = List.of();

  /** All that the rest of a score depends on, but for repeated n-grams and terms of many words. */
  private record State(
      Kind chain,
      long met,
      long ngrams,
      int classes,
      @Nullable Phrase first,
      @Nullable Phrase last,
      List<TargetWord> opening,
      int lastWord) {
    static State of(ChartItem item) {
      Fragment fragment = item.fragment;
      Kind kind = item.rule.kind();
      return new State(
          kind == Kind.GAPPED ? Kind.PHRASE : kind,
          fragment.met,
          fragment.ngrams,
          fragment.classes,
          fragment.first,
          fragment.last,
          Arrays.asList(fragment.opening),
          fragment.wordFromEnd(0));
    }
  }

  /** Roughly how an item looks to its neighbours. */
  private record Look(long met, int first, int second, int lastButOne, int last) {
    static Look of(Fragment fragment) {
      int size = fragment.words.length;
      return new Look(
          fragment.met,
          fragment.wordFromEnd(size - 1),
          fragment.wordFromEnd(size - 2),
          fragment.wordFromEnd(1),
          fragment.wordFromEnd(0));
    }
  }

  /**
   * Keeps the best item in each state, with the others chained behind it. Many rules lead to the
   * same words, so an item that looks like a better one goes to the back, and crowds nothing out.
   */
  void keep(List<ChartItem> bestFirst) {
    var chainEnds = new HashMap<State, ChartItem>(2 * bestFirst.size());
    var looks = new HashSet<Look>(2 * bestFirst.size());
    var kept = new ArrayList<ChartItem>(bestFirst.size());
    var lookalikes = new ArrayList<ChartItem>(bestFirst.size());
    for (ChartItem item : bestFirst) {
      ChartItem better = chainEnds.put(State.of(item), item);
      if (better != null) {
        better.rival = item;
      } else {
        boolean isVaried = item.rule.kind() == Kind.GLUE || looks.add(Look.of(item.fragment));
        (isVaried ? kept : lookalikes).add(item);
      }
    }
    kept.addAll(lookalikes);
    all = kept;
    butJoins = without(Kind.JOIN);
    butSwaps = without(Kind.SWAP);
  }

  private List<ChartItem> without(Kind kind) {
    var items = new ArrayList<>(all);
    items.removeIf(item -> item.rule.kind() == kind);
    return items;
  }
}
