package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.taiyaku.core.Metric.Splitting.CHARACTERS;
import static org.taiyaku.core.Metric.Splitting.SPACES;
import static org.taiyaku.core.Metric.Splitting.STANDARD;

import java.util.List;
import org.junit.jupiter.api.Test;

class MetricTest {
  private static final List<String> OUTPUT =
      List.of(
          "The train leaves at 9.30, doesn't it?",
          "A ticket costs $1,200-1,500 &amp; more.",
          "",
          "駅はどこですか。");
  private static final List<List<String>> REFERENCES =
      List.of(
          List.of(
              "The train leaves at 9.30, right?",
              "One ticket costs $1,200 & up.",
              "Thank you.",
              "駅はどちらですか。"),
          List.of(
              "Doesn't the train leave at 9.30?",
              "A ticket is $1,200-1,500 or more.",
              "Thanks.",
              "駅はどこ？"));

  private static double score(Metric metric, String output, String... references) {
    var sets = List.of(references).stream().map(List::of).toList();
    return metric.score(List.of(output), sets, SPACES).value();
  }

  /** The figures are those of sacreBLEU 2.6.0. */
  @Test
  void agreesWithSacreBleu() {
    assertEquals(56.341633, Metric.BLEU.score(OUTPUT, REFERENCES, STANDARD).value(), 1e-6);
    assertEquals(43.889467, Metric.BLEU.score(OUTPUT, REFERENCES, SPACES).value(), 1e-6);
    assertEquals(81.739078, Metric.BLEU.score(OUTPUT, REFERENCES, CHARACTERS).value(), 1e-6);
    assertEquals(63.230561, Metric.CHRF.score(OUTPUT, REFERENCES, STANDARD).value(), 1e-6);
    assertEquals(30.213754, score(Metric.BLEU, "a b c d e", "a b x d e"), 1e-6);
    assertEquals(
        "nrefs:2|case:mixed|eff:no|tok:13a|smooth:exp",
        Metric.BLEU.score(OUTPUT, REFERENCES, STANDARD).signature());
  }

  @Test
  void errorRatesUseTheClosestReference() {
    assertEquals(50, score(Metric.WER, "b a c d", "w x y", "a b c d"));
    assertEquals(0, score(Metric.PER, "b a c d", "w x y", "a b c d"));
    assertEquals(50, score(Metric.PER, "b a a", "a b"));
  }

  @Test
  void emptyOutputHasAFiniteScore() {
    assertEquals(0, score(Metric.BLEU, "", "a"));
    assertEquals(0, score(Metric.CHRF, "", "a"));
    assertEquals(100, score(Metric.WER, "", "a"));
    assertEquals(0, score(Metric.WER, "", ""));
  }

  @Test
  void scoresUnspacedTextByCharacter() {
    assertEquals(CHARACTERS, Metric.Splitting.forText(List.of("Javaの本を読む。")));
    assertEquals(STANDARD, Metric.Splitting.forText(List.of("The name is written 京都.")));
  }

  @Test
  void refusesUnequalLengths() {
    assertThrows(InputException.class, () -> Metric.BLEU.score(List.of("a"), REFERENCES, SPACES));
  }

  @Test
  void chineseIsSplitAsSacrebleuSplitsIt() {
    var references = List.of("我在2020年买了3.5千克Apple——“很好”。", "See you, 好朋友 5.");
    var hypotheses = List.of("我在2020年买了3.5公斤Apple—“好”。", "See you, 朋友 5.");
    Metric.Score score =
        Metric.BLEU.score(hypotheses, List.of(references), Metric.Splitting.forText(references));
    assertEquals(46.621642, score.value(), 1e-6);
    assertEquals("nrefs:1|case:mixed|eff:no|tok:zh|smooth:exp", score.signature());
  }
}
