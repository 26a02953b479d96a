package org.taiyaku.smt.search.hiero;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.benchmarks.lessons.Docs.assertShown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.taiyaku.benchmarks.lessons.Docs;
import org.taiyaku.benchmarks.lessons.Page;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.hiero.SynchronousRule.Gap;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;
import org.taiyaku.smt.search.hiero.SynchronousRule.Symbol;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/** Gives the chart the lesson's rules, with no other feature weighed, and expects its cells. */
class ChartLessonTest {
  private static final SentencePair PAIR =
      SentencePair.ofTokens("京都 の 寺 へ", "to temples of Kyoto Kyoto's");

  private static final Pattern TIE = Pattern.compile("give (\\S+) both to `(.*?)` and to `(.*?)`");

  private final Page page = Docs.lesson("chart-parsing");
  private final Models models =
      Models.train(
          List.of(PAIR),
          List.of(Alignment.parse("0-3 1-2 2-1 3-0", "", 1).wordLinks()),
          2,
          Workers.CALLER);

  @Test
  void theCellsAndTheBestTranslations() {
    var weights = new double[HieroFeature.COUNT];
    weights[PhraseFeature.DIRECT_PHRASE.index] = 1;
    weights[HieroFeature.SWAPS.index] =
        Math.log(Page.number(page.table("Rule").row("swap").get(2)));
    var scorer =
        new PhraseScorer(
            new SentenceDecoder(models, List.of(PAIR))
                .prepare(PAIR.source(), new Piece(0, 4, null)),
            Predictors.train(models, Workers.CALLER),
            Arrays.copyOf(weights, PhraseFeature.COUNT));
    List<SynchronousRule> rules =
        page.table("Rule").rows().stream()
            .filter(row -> !row.get(1).equals("X1 X2"))
            .map(row -> rule(row.get(1), row.get(2), Page.number(row.get(3)), scorer))
            .toList();
    var chart = new Chart(scorer, weights, rules, 4);
    ChartItem complete = chart.parse(100, Workers.CALLER);

    assertEquals(10, page.table("Span").rows().size());
    for (List<String> row : page.table("Span").rows()) {
      long span = positions(row.get(0));
      List<ChartItem> items = chart.spans[Bits.first(span)][Bits.end(span)].all;
      assertEquals(row.get(2), items.isEmpty() ? "" : spell(items.get(0).fragment.words));
      assertShown(row.get(3), items.isEmpty() ? 0 : Math.exp(items.get(0).fragment.score));
    }
    var found = new HashMap<String, Double>();
    for (TreeTranslation each : HieroSearch.best(complete, 10, scorer, weights, Workers.CALLER)) {
      found.put(spell(each.draft().ids()), Math.exp(each.score()));
    }
    MatchResult tie = TIE.matcher(page.text()).results().findFirst().orElseThrow();
    assertShown(tie.group(1), found.get(tie.group(2)));
    assertShown(tie.group(1), found.get(tie.group(3)));
  }

  private SynchronousRule rule(String source, String target, double p, PhraseScorer scorer) {
    long words = positions(source);
    var symbols = new ArrayList<Symbol>();
    // Each of the lesson's rules has one target word.
    for (String symbol : target.split(" ", -1)) {
      if (symbol.startsWith("X")) {
        symbols.add(Gap.valueOf(symbol));
      } else {
        int[] ids = {models.keys().targetId(symbol)};
        var phrase = new Phrase(words, scorer.shared.words(ids), new long[] {words});
        phrase.features[PhraseFeature.DIRECT_PHRASE.index] = Math.log(p);
        symbols.add(new Run(phrase));
      }
    }
    return new SynchronousRule(
        symbols.size() == 1 ? Kind.PHRASE : Kind.GAPPED,
        new SourcePattern(words, source.startsWith("X"), source.matches(".*X\\d")),
        symbols,
        Map.of());
  }

  private static long positions(String source) {
    return Arrays.stream(source.split(" ", -1))
        .filter(symbol -> !symbol.startsWith("X"))
        .mapToLong(word -> Bits.of(PAIR.source().words().indexOf(word)))
        .sum();
  }

  private String spell(int[] ids) {
    return Arrays.stream(ids)
        .mapToObj(id -> models.casing().usual(models.keys().targetWord(id)))
        .collect(joining(" "));
  }
}
