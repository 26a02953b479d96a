package org.taiyaku.smt.search.hiero;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/**
 * Chart parsing (Chiang 2007). A {@link Cell} holds translations of one span, made by rules whose
 * gaps are filled from the cells of shorter spans. The glue puts cells end to end from the start of
 * the input, and only it may pass the span limit.
 */
final class Chart {
  // For each unit of width. The glue has few cells, and they know all the words before them.
  private static final int TRIES_PER_SPAN = 3;
  private static final int TRIES_PER_PREFIX = 6;

  private final PhraseScorer phrases;
  private final FragmentScorer scorer;
  private final int length;
  private final int spanLimit;
  private final ScoredRule glue;
  private final ScoredRule join;
  private final ScoredRule swap;

  /** X, by start and end. */
  final Cell[][] spans;

  // S, by end.
  private final Cell[] prefixes;
  // By position. A skip has no words to place, so it only ever follows its neighbour.
  private final Cell[] skips;

  Chart(PhraseScorer phrases, double[] weights, List<SynchronousRule> rules, int spanLimit) {
    this.phrases = phrases;
    this.spanLimit = spanLimit;
    scorer = new FragmentScorer(phrases);
    length = phrases.shared.length;
    glue = new ScoredRule(SynchronousRule.GLUE, scorer, weights);
    join = new ScoredRule(SynchronousRule.JOIN, scorer, weights);
    swap = new ScoredRule(SynchronousRule.SWAP, scorer, weights);
    spans = new Cell[length][];
    Arrays.setAll(spans, from -> cells(length + 1));
    prefixes = cells(length);
    skips = cells(length);
    prefixes[0].keep(List.of(new ChartItem(SynchronousRule.START, List.of(), scorer.start(), 0)));
    rules.forEach(rule -> enter(new ScoredRule(rule, scorer, weights)));
  }

  private static Cell[] cells(int count) {
    var cells = new Cell[count];
    Arrays.setAll(cells, n -> new Cell());
    return cells;
  }

  /** Lists a rule in the cell of each span that it fits. A stored phrase may be of any length. */
  private void enter(ScoredRule scored) {
    SynchronousRule rule = scored.rule;
    int start = Bits.first(rule.source().words());
    int end = Bits.end(rule.source().words());
    if (rule.isSkip()) {
      Fragment nothing = scored.filledWith(List.of())[0];
      skips[start].keep(List.of(new ChartItem(rule, List.of(), nothing, 0)));
      return;
    }
    boolean opens = rule.source().opensWithGap();
    boolean closes = rule.source().closesWithGap();
    int limit = rule.kind() == Kind.PHRASE ? length : spanLimit;
    for (int from = opens ? 0 : start; from <= (opens ? start - 1 : start); from++) {
      int furthest = Math.min(from + limit, closes ? length : end);
      for (int to = closes ? end + 1 : end; to <= furthest; to++) {
        spans[from][to].rules.add(scored);
      }
    }
  }

  /** The best complete translation. Its rivals are the others. */
  ChartItem parse(int width, Workers workers) {
    for (int to = 1; to <= length; to++) {
      for (int from = to - 1; from >= 0; from--) {
        workers.checkCancelled();
        if (to - from <= spanLimit || !spans[from][to].rules.isEmpty()) {
          spans[from][to].keep(cubesOfSpan(from, to).tryBest(TRIES_PER_SPAN * width, false));
        }
      }
      if (to < length) {
        prefixes[to].keep(cubesOfPrefix(to).tryBest(TRIES_PER_PREFIX * width, false));
      }
    }
    // Nothing follows a complete translation, so all are in one state.
    List<ChartItem> complete = cubesOfPrefix(length).tryBest(TRIES_PER_PREFIX * width, true);
    for (int n = 1; n < complete.size(); n++) {
      complete.get(n - 1).rival = complete.get(n);
    }
    return complete.get(0);
  }

  private CubePruning cubesOfSpan(int from, int to) {
    var cubes = new CubePruning(scorer, new RestCost(phrases, from, to));
    for (ScoredRule scored : spans[from][to].rules) {
      cubes.add(scored, fillers(Bits.range(from, to) & ~scored.rule.source().words()));
    }
    for (int split = from + 1; split < to && to - from <= spanLimit; split++) {
      List<ChartItem> left = spans[from][split].all;
      cubes.add(join, List.of(left, spans[split][to].butJoins));
      cubes.add(swap, List.of(left, spans[split][to].butSwaps));
      if (split == to - 1) {
        cubes.add(join, List.of(left, skips[split].all));
      }
    }
    return cubes;
  }

  /** The items for each of the one or two runs of some positions. */
  private List<List<ChartItem>> fillers(long gaps) {
    long first = Bits.firstRun(gaps);
    return gaps == 0
        ? List.of()
        : gaps == first ? List.of(items(first)) : List.of(items(first), items(gaps - first));
  }

  private List<ChartItem> items(long span) {
    return spans[Bits.first(span)][Bits.end(span)].all;
  }

  private CubePruning cubesOfPrefix(int to) {
    var cubes = new CubePruning(scorer, new RestCost(phrases, 0, to));
    for (int split = 0; split < to; split++) {
      cubes.add(glue, List.of(prefixes[split].all, spans[split][to].butJoins));
    }
    cubes.add(glue, List.of(prefixes[to - 1].all, skips[to - 1].all));
    return cubes;
  }
}
