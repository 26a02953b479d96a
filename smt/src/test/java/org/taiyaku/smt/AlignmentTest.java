package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.smt.Alignment.Gold;
import org.taiyaku.smt.Alignment.Score;

class AlignmentTest {
  private static Alignment links(String text) {
    return Alignment.parse(text, "links", 1);
  }

  @Test
  void pharaohTextIsSortedAndDistinct() {
    assertEquals("0-1 2-0 10-3", links(" 10-3\t2-0 0-1  2-0\r").toPharaoh());
    assertEquals(Alignment.EMPTY, links(""));
  }

  @Test
  void a3ListsTheTargetPositionsOfEachSourceWord() {
    assertEquals(
        """
        # Sentence pair (7) source length 3 target length 4 alignment score : 1.00000e+00
        ne va pas bien
        NULL ({ 4 }) does ({ }) not ({ 1 3 }) go ({ 2 })\
        """,
        links("1-0 1-2 2-1").toA3(SentencePair.ofTokens("does not go", "ne va pas bien"), 7));
  }

  @Test
  void a3HasEachPositionOnceAndEachWordWhole() {
    var alignment =
        new Alignment(List.of(new Alignment.Link(0, 0, 0.25), new Alignment.Link(1, 0, 0.5)));
    var pair =
        new SentencePair(
            Tokenizer.learn(List.of()).tokenize("<a href=\"x y\">b"),
            Sentence.ofTokens("c\033 ({"));
    assertEquals(
        List.of("c_ (_{", "NULL ({ 2 }) <a_href=\"x_y\"> ({ }) b ({ 1 })"),
        alignment.toA3(pair, 1).lines().skip(1).toList());
  }

  @Test
  void aerEqualsAWorkedExample() {
    // |A| = 5, |S| = 4, |A ∩ S| = 2 and |A ∩ P| = 3.
    var gold = List.of(Gold.parse("0-0 1-1 1?2", "gold", 1), Gold.parse("0-1 1-0", "gold", 2));
    var score = Score.of(List.of(links("0-0 1-2 2-2"), links("0-1 1-1")), gold);
    assertEquals(3 / 5.0, score.precision());
    assertEquals(2 / 4.0, score.recall());
    assertEquals(1 - 5 / 9.0, score.errorRate(), 1e-12);
    assertEquals(0, Score.of(List.of(), List.of()).errorRate());
  }

  @Test
  void badTextNamesItsFileAndLine() {
    for (String bad : List.of("1-", "a-b", "1-2-3", "-1-2", "99999999999-1", "1:2")) {
      var e = assertThrows(InputException.class, () -> Gold.parse("0-0 " + bad, "gold.txt", 12));
      assertTrue(e.getMessage().startsWith("gold.txt:12: '" + bad + "'"), e.getMessage());
    }
    assertThrows(InputException.class, () -> links("0?0"));
    var e = assertThrows(InputException.class, () -> Score.of(List.of(links("")), List.of()));
    assertTrue(e.getMessage().contains("1 lines") && e.getMessage().contains("0 lines"));
  }
}
