package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.search.hiero.PatternMatcher.Match;

/**
 * The rules that one pattern of the input has in the memory, counted as they are extracted. A match
 * gives a rule if each gap, and the whole, is consistent with the stored links. It is tried with a
 * gap at either end too, which takes the fewest words that make it so (Lopez 2007).
 */
final class RuleCounts {
  // These stand for the gaps among a translation's ids.
  static final int X1 = -1;
  static final int X2 = -2;

  /** The most words in a translation, beyond twice the pattern's. */
  private static final int LONGER = 3;

  /** One rule, with the links that it had where it was first found. */
  static final class Counted {
    final SourcePattern source;
    final int[] symbols;
    final long[] cepts;
    int count;

    /** The retrieval score of the closest example that has the rule, or 0. */
    double closeness;

    Counted(SourcePattern source, int[] symbols, long[] cepts) {
      this.source = source;
      this.symbols = symbols;
      this.cepts = cepts;
    }
  }

  final List<Counted> rules = new ArrayList<>();

  /** The matches that were counted, those without a rule among them. */
  int sampled;

  // Whether the input has words before the pattern, and after it.
  private final boolean mayOpen;
  private final boolean mayClose;
  // A path is which ends have gaps, and then the target side.
  private final NgramTrie trie = new NgramTrie(8);
  private final List<@Nullable Counted> byNode = new ArrayList<>();

  /** For some words of an input of this length. */
  RuleCounts(long words, int length) {
    mayOpen = Bits.first(words) > 0;
    mayClose = Bits.end(words) < length;
  }

  /** Counts a match in the sample. */
  void count(Match match, LinkedSpans spans) {
    sampled++;
    for (Counted rule : extract(match, spans)) {
      rule.count++;
    }
  }

  /** Notes the rules of a match in a close example. */
  void offer(Match match, LinkedSpans spans, double closeness) {
    for (Counted rule : extract(match, spans)) {
      rule.closeness = Math.max(rule.closeness, closeness);
    }
  }

  private List<Counted> extract(Match match, LinkedSpans spans) {
    var found = new ArrayList<Counted>();
    int from = match.base() + Bits.first(match.stored());
    int to = match.base() + Bits.end(match.stored());
    for (long left = gaps(match, from, to); left != 0; left -= Bits.firstRun(left)) {
      if (!isConsistent(Bits.firstRun(left), match, spans)) {
        return found;
      }
    }
    int moreGaps = Math.min(2 - match.gaps(), match.room());
    int spare = moreGaps == 0 ? 0 : PatternMatcher.LONGEST_STORED - (to - from);
    // The lengths that a gap can have at each end.
    long before = 0;
    long after = 0;
    for (int n = 1; n <= spare; n++) {
      boolean opens = mayOpen && n <= from && spans.isConsistent(from - n, from);
      boolean closes =
          mayClose && to + n <= spans.example.source.length && spans.isConsistent(to, to + n);
      before |= opens ? Bits.of(n) : 0;
      after |= closes ? Bits.of(n) : 0;
    }
    long none = Bits.of(0);
    if (match.gaps() > 0) {
      addShortest(match, spans, none, none, found);
    }
    addShortest(match, spans, before, none, found);
    addShortest(match, spans, none, after, found);
    if (moreGaps == 2) {
      addShortest(match, spans, before, after, found);
    }
    return found;
  }

  /** Extracts from the shortest consistent span that has gaps of such lengths at its ends. */
  private void addShortest(
      Match match, LinkedSpans spans, long before, long after, List<Counted> found) {
    int from = match.base() + Bits.first(match.stored());
    int to = match.base() + Bits.end(match.stored());
    int spare = PatternMatcher.LONGEST_STORED - (to - from);
    for (int added = 0; added <= spare && before != 0 && after != 0; added++) {
      for (long left = before & Bits.range(0, added + 1); left != 0; left = Bits.rest(left)) {
        int n = Bits.first(left);
        if (Bits.has(after, added - n) && spans.isConsistent(from - n, to + added - n)) {
          var source = new SourcePattern(match.words(), n > 0, added > n);
          add(source, match, gaps(match, from - n, to + added - n), spans, found);
          return;
        }
      }
    }
  }

  /** Finds or makes the rule for the span that was just found consistent. */
  private void add(
      SourcePattern source, Match match, long gaps, LinkedSpans spans, List<Counted> found) {
    int targetFrom = spans.targetFrom;
    int targetTo = spans.targetTo;
    long first = Bits.firstRun(gaps);
    isConsistent(first, match, spans);
    int firstFrom = spans.targetFrom;
    int firstTo = spans.targetTo;
    int secondFrom =
        gaps != first && isConsistent(gaps - first, match, spans) ? spans.targetFrom : 0;
    int secondTo = gaps != first ? spans.targetTo : 0;
    int words = targetTo - targetFrom - (firstTo - firstFrom) - (secondTo - secondFrom);
    if (words == 0 || words > 2 * Long.bitCount(source.words()) + LONGER) {
      return;
    }
    // The stored target position of each symbol, or its gap.
    var places = new int[words + (gaps == first ? 1 : 2)];
    int node =
        trie.add(
            NgramTrie.ROOT, (source.opensWithGap() ? 2 : 0) + (source.closesWithGap() ? 1 : 0));
    for (int n = 0, i = targetFrom; n < places.length; n++) {
      places[n] = i == firstFrom ? X1 : i == secondFrom && i < secondTo ? X2 : i;
      i = places[n] == X1 ? firstTo : places[n] == X2 ? secondTo : i + 1;
      node = trie.add(node, places[n] < 0 ? places[n] : spans.example.target[places[n]]);
    }
    while (byNode.size() <= node) {
      byNode.add(null);
    }
    Counted rule = byNode.get(node);
    if (rule == null) {
      rule = linked(source, match, places, spans);
      byNode.set(node, rule);
      rules.add(rule);
    }
    found.add(rule);
  }

  private static Counted linked(
      SourcePattern source, Match match, int[] places, LinkedSpans spans) {
    var rule = new Counted(source, places.clone(), new long[places.length]);
    int[] links =
        spans.example.strongestLinks(match.base(), match.base() + Bits.end(match.stored()));
    for (int n = 0; n < places.length; n++) {
      if (places[n] >= 0) {
        rule.symbols[n] = spans.example.target[places[n]];
        long own = match.words();
        for (long left = match.stored(); left != 0; left = Bits.rest(left), own = Bits.rest(own)) {
          rule.cepts[n] |= links[Bits.first(left)] == places[n] ? Long.lowestOneBit(own) : 0;
        }
      }
    }
    return rule;
  }

  /** The words of a stored span that are not the match's, counted from its base. */
  private static long gaps(Match match, int from, int to) {
    return Bits.range(from - match.base(), to - match.base()) & ~match.stored();
  }

  private static boolean isConsistent(long gap, Match match, LinkedSpans spans) {
    return spans.isConsistent(match.base() + Bits.first(gap), match.base() + Bits.end(gap));
  }
}
