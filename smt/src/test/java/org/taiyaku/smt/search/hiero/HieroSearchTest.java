package org.taiyaku.smt.search.hiero;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.ToyDecoders;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

class HieroSearchTest {
  private static final Predictors PREDICTORS =
      Predictors.train(ToyDecoders.TOY.models(), Workers.CALLER);

  private static PhraseScorer scorer(List<String> words, int from, double[] weights) {
    var piece = new Piece(from, words.size() - from, null);
    return new PhraseScorer(
        ToyDecoders.TOY.prepare(Sentence.ofTokens(String.join(" ", words)), piece),
        PREDICTORS,
        Arrays.copyOf(weights, PhraseFeature.COUNT));
  }

  private static double[] randomWeights(Random random) {
    double[] weights =
        Arrays.stream(HieroFeature.ALL.defaultWeights())
            .map(w -> w * (0.5 + random.nextDouble()) + 0.1 * random.nextDouble())
            .toArray();
    // Or rules with gaps would seldom win.
    weights[HieroFeature.GAPPED_RULES.index] = 4 * random.nextDouble();
    return weights;
  }

  @Property(seed = "1", tries = 60)
  void theChartAddsUpTheFullScoreAndCoversEachWordOnce(@ForAll long seed) {
    var random = new Random(seed);
    double[] weights = randomWeights(random);
    PhraseScorer scorer = scorer(ToyDecoders.randomWords(random), random.nextInt(2), weights);
    int limit = 1 + random.nextInt(10);
    var chart =
        new Chart(scorer, weights, RuleTable.of(scorer.shared, limit, Workers.CALLER), limit);
    ChartItem best = chart.parse(1 + random.nextInt(10), Workers.CALLER);
    List<TreeTranslation> list = HieroSearch.best(best, 10, scorer, weights, Workers.CALLER);
    assertEquals(list.get(0).score(), best.fragment.score, 1e-4);
    assertEquals(list.size(), list.stream().map(t -> t.draft().reading()).distinct().count());
    for (TreeTranslation translation : list) {
      assertTrue(translation.draft().keepsOrder());
      assertEquals(0, translation.draft().uncovered());
      assertEquals(scorer.shared.length, size(translation.tree));
      assertTrue(
          nodes(translation.tree)
              .allMatch(
                  node ->
                      node.fillers().isEmpty()
                          || node.rule().kind() == Kind.GLUE
                          || size(node) <= limit));
    }
  }

  private static int size(RuleTree tree) {
    return tree.leaves().stream().map(Phrase::span).mapToInt(Long::bitCount).sum();
  }

  private static Stream<RuleTree> nodes(RuleTree tree) {
    return Stream.concat(Stream.of(tree), tree.fillers().stream().flatMap(HieroSearchTest::nodes));
  }

  @Property(seed = "2", tries = 60)
  void withNoPruningTheChartListsWhatEnumerationFinds(@ForAll long seed) {
    var random = new Random(seed);
    List<String> sentence = ToyDecoders.randomWords(random);
    int from = random.nextInt(sentence.size() - 3);
    double[] weights = randomWeights(random);
    // What a repeated n-gram earns depends on more than the state.
    Arrays.fill(weights, Feature.PHRASE_2.index, Feature.UNTRANSLATED.index, 0);
    PhraseScorer scorer = scorer(sentence.subList(from, from + 4), 0, weights);
    int limit = 2 + random.nextInt(3);
    var taken = new HashMap<SourcePattern, Integer>();
    List<SynchronousRule> rules =
        RuleTable.of(scorer.shared, limit, Workers.CALLER).stream()
            .filter(rule -> rule.isSkip() || taken.merge(rule.source(), 1, Integer::sum) <= 2)
            .toList();
    var all = new HashMap<List<Integer>, Double>();
    for (RuleTree tree : new Enumeration(rules, limit).prefixes(4)) {
      var translation = new TreeTranslation(scorer, weights, tree);
      if (translation.draft().size > 0 && translation.draft().keepsOrder()) {
        all.merge(translation.draft().reading(), translation.score(), Math::max);
      }
    }
    ChartItem best = new Chart(scorer, weights, rules, limit).parse(1_000_000, Workers.CALLER);
    List<TreeTranslation> found = HieroSearch.best(best, 20, scorer, weights, Workers.CALLER);
    assertArrayEquals(
        all.values().stream()
            .sorted(Comparator.reverseOrder())
            .limit(20)
            .mapToDouble(score -> score)
            .toArray(),
        found.stream().mapToDouble(TreeTranslation::score).toArray(),
        1e-4);
    for (Kind kind : List.of(Kind.GAPPED, Kind.SWAP, Kind.JOIN)) {
      Statistics.label("uses " + kind)
          .collect(
              found.stream().flatMap(t -> nodes(t.tree)).anyMatch(n -> n.rule().kind() == kind))
          .coverage(uses -> uses.check(true).count(count -> count >= 10));
    }
  }

  /** Every tree that the grammar has, with no chart, no states and no one way to bracket. */
  private record Enumeration(List<SynchronousRule> rules, int limit) {
    List<RuleTree> prefixes(int to) {
      if (to == 0) {
        return apply(SynchronousRule.START, List.of());
      }
      var trees = new ArrayList<RuleTree>();
      for (int split = 0; split < to; split++) {
        trees.addAll(apply(SynchronousRule.GLUE, List.of(prefixes(split), orSkips(split, to))));
      }
      return trees;
    }

    List<RuleTree> spans(int from, int to) {
      var trees = new ArrayList<RuleTree>();
      for (SynchronousRule rule : rules) {
        if (!rule.isSkip() && fits(rule, from, to)) {
          trees.addAll(apply(rule, gaps(rule.source().words(), from, to)));
        }
      }
      for (int split = from + 1; split < to && to - from <= limit; split++) {
        trees.addAll(apply(SynchronousRule.JOIN, List.of(spans(from, split), orSkips(split, to))));
        trees.addAll(apply(SynchronousRule.SWAP, List.of(spans(from, split), spans(split, to))));
      }
      return trees;
    }

    List<RuleTree> orSkips(int from, int to) {
      var trees = new ArrayList<>(spans(from, to));
      rules.stream()
          .filter(rule -> rule.isSkip() && fits(rule, from, to))
          .forEach(skip -> trees.addAll(apply(skip, List.of())));
      return trees;
    }

    boolean fits(SynchronousRule rule, int from, int to) {
      SourcePattern source = rule.source();
      return Bits.within(source.words(), Bits.range(from, to))
          && source.opensWithGap() != Bits.has(source.words(), from)
          && source.closesWithGap() != Bits.has(source.words(), to - 1)
          && (rule.kind() == Kind.PHRASE || to - from <= limit);
    }

    List<List<RuleTree>> gaps(long words, int from, int to) {
      var gaps = new ArrayList<List<RuleTree>>();
      for (int start = from, j = from; j <= to; j++) {
        if (j == to || Bits.has(words, j)) {
          if (start < j) {
            gaps.add(spans(start, j));
          }
          start = j + 1;
        }
      }
      return gaps;
    }

    static List<RuleTree> apply(SynchronousRule rule, List<List<RuleTree>> gaps) {
      Stream<List<RuleTree>> choices = Stream.of(List.of());
      for (List<RuleTree> gap : gaps) {
        choices =
            choices.flatMap(
                chosen ->
                    gap.stream()
                        .map(tree -> Stream.concat(chosen.stream(), Stream.of(tree)).toList()));
      }
      return choices.map(fillers -> new RuleTree(rule, fillers, 0)).toList();
    }
  }
}
