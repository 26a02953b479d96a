package org.taiyaku.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;

class DocumentTest {
  private static final Tokenizer WORDS = Tokenizer.learn(List.of());

  private static List<String> sentences(String text) {
    return Document.of("text", text).sentences(WORDS, Workers.CALLER).stream()
        .map(placed -> placed.line() + " " + placed.sentence())
        .toList();
  }

  @Test
  void aWrappedSentenceIsOneAndAHeadingIsAnother() {
    assertEquals(
        List.of(
            "1 House rules",
            "2 The tenant keeps the stairs clear and returns both keys to Marlow Street by noon.",
            "3 Pets need the written consent of the owner.",
            "6 Rent is due monthly."),
        sentences(
            """
            House rules
            The tenant keeps the stairs clear and returns both keys to
            Marlow Street by noon. Pets need the written consent of the
            owner.

            Rent is due monthly.
            """
                .replace("\n", "\r\n")));
  }

  @Test
  void shortLinesStayApart() {
    assertEquals(List.of("1 Flour", "2 Sugar", "3 Eggs"), sentences("Flour\nSugar\nEggs"));
  }

  @Test
  void wrappedJapaneseGainsNoSpace() {
    String line = "あ".repeat(30);
    assertEquals(
        List.of("1 " + line + line + "。", "3 はい。"), sentences(line + "\n" + line + "\n。はい。"));
  }

  @Test
  void aPassageKnowsItsLinesAndABlankLineKeepsItsNumber() {
    var source =
        Document.ofSentences(
            "en",
            List.of(
                "Room 12 is free.",
                "",
                "Nobody may smoke anywhere in this building at any time.",
                "Call 555 0100."));
    var target = Document.ofSentences("de", List.of("Zimmer 12 ist frei.", "Ruf 555 0100 an."));
    assertEquals(
        List.of("[0][0] de:1 1 1", "[2][] en:3 3 1", "[3][1] de:2 4 2"),
        Passage.of(SentencePairer.DEFAULT, source, WORDS, target, WORDS, Workers.CALLER).stream()
            .map(
                p ->
                    "%s%s %s %s %s"
                        .formatted(
                            p.group().sources(),
                            p.group().targets(),
                            p.segment().location(),
                            p.sourceLine(),
                            p.targetLine()))
            .toList());
  }
}
