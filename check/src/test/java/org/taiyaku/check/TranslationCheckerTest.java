package org.taiyaku.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.message.MessageSyntax;

class TranslationCheckerTest {
  private static final Tokenizer WORDS = Tokenizer.learn(List.of());

  private static Verdict check(String source, String target, CompletenessScorer... scorers) {
    var rules = List.of(CorpusNorms.NONE.rules(Glossary.EMPTY, MessageSyntax.ANY));
    return new TranslationChecker(
            WORDS,
            WORDS,
            MessageSyntax.ANY,
            CorpusNorms.NONE,
            rules,
            new TranslationChecker.Scoring(List.of(scorers), 0.5, true))
        .check(List.of(Segment.of(source, target)), Workers.CALLER)
        .get(0);
  }

  /** A scorer that suspects one source word. */
  private static CompletenessScorer suspects(String word, double score, boolean judged) {
    return (pairs, workers) ->
        pairs.stream()
            .map(
                pair ->
                    new Completeness(
                        side(pair.source(), word, score), Side.clear(pair.target().size()), judged))
            .toList();
  }

  private static Side side(Sentence text, String suspect, double score) {
    var content = new boolean[text.size()];
    Arrays.fill(content, true);
    return new Side(
        score,
        text.words().stream().mapToDouble(word -> word.equals(suspect) ? score : 0.01).toArray(),
        content);
  }

  private static List<String> kinds(Verdict verdict) {
    return verdict.findings().stream().map(finding -> finding.kind().toString()).toList();
  }

  @Test
  void scorersMeetAtTheMeanOfTheirLogOddsUnlessOneCannotJudge() {
    CompletenessScorer sure = suspects("red", 0.9, true);
    assertEquals(
        0.75, check("a red cup", "une tasse", sure, suspects("red", 0.5, true)).omission(), 1e-9);
    assertEquals(
        0.9, check("a red cup", "une tasse", sure, suspects("red", 0.01, false)).omission(), 1e-9);
    assertFalse(check("a red cup", "une tasse", suspects("red", 0.01, false)).judged());
  }

  @Test
  void aGrossGapInLengthIsEnoughWhateverAScorerSays() {
    String source =
        "Before you leave the house, close every window, turn the heating down and feed the cat";
    assertEquals(
        List.of("omission"), kinds(check(source, "Fermez les fenêtres", suspects("", 0, true))));
    assertEquals(List.of("omission"), kinds(check(source, "Fermez les fenêtres")));
  }

  @Test
  void findingsPointIntoTheTextAsItIsWritten() {
    Verdict verdict =
        check("Take the <b>red</b> _cup", "Prenez la _<b>tasse</b>", suspects("red", 0.9, true));
    Finding omission =
        verdict.findings().stream().filter(Finding::isOmission).findFirst().orElseThrow();
    assertEquals("red", omission.source().in(verdict.words().source().text()));
    assertTrue(verdict.omitted()[verdict.words().source().words().indexOf("red")]);
  }

  @Test
  void aFaultIsToldOnce() {
    assertEquals(
        List.of("number"),
        kinds(check("Wait 30 days", "Attendez 60 jours", suspects("30", 0.9, true))));
    Verdict lost = check("Open {name} now", "Ouvrez maintenant", suspects("{name}", 0.6, true));
    assertTrue(kinds(lost).contains("placeholder") && lost.omission() == 1);
  }

  @Test
  void aLoopIsAnAdditionUnlessTheSourceHasOneToo() {
    String source = "Der Garten hinter dem alten Bauernhaus ist sehr groß und hell";
    String loop = "The garden is very big and is very big and is very big";
    assertEquals(List.of("addition"), kinds(check(source, loop)));
    assertEquals(
        List.of(),
        kinds(check("Der Garten ist sehr groß und ist sehr groß und ist sehr groß", loop)));
  }
}
