package org.taiyaku.core.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;

class TextTest {
  private static final Tokenizer PLAIN = Tokenizer.learn(List.of());

  private static List<String> tokens(String text) {
    return Sentence.ofTokens(text).words();
  }

  private static void assertKind(Predicate<String> kind, String yes, String no) {
    assertEquals(tokens(yes), tokens(yes + " " + no).stream().filter(kind).toList());
  }

  /** Sentences are expected to start after each ¦. */
  private static void assertSentences(String marked) {
    Sentence line = PLAIN.tokenize(marked.replace("¦", ""));
    assertEquals(
        List.of(marked.split(" ?¦", -1)),
        Sentences.split(line.words(), line::gapBefore).stream()
            .map(
                range ->
                    line.text().substring(line.start(range.start()), line.end(range.end() - 1)))
            .toList());
  }

  @Test
  void tellsKindsOfWord() {
    assertKind(Words::isPlaceholder, "%s %1$d {0} </b> &lt; %<-O2%>", "% %s, 5% %'t { < a");
    assertKind(Words::isNumber, "7 3.14 1,000 ５ 0xff", "x86 . 3rd");
    assertKind(Words::isPunctuation, ". 。 ... «", "%% l' 1");
    assertKind(Words::isVerbatim, "%s 12 -Wall a_b toString C++ a@b.org", "cat The l' e.g 図書館 --");
    assertEquals(
        tokens("istanbul title %D"),
        tokens("İstanbul TITLE %D").stream().map(Words::fold).toList());
  }

  @Test
  void splitsSentences() {
    assertSentences(
        "It costs 3.50. ¦Really?! ¦\"Yes.\" ¦Dr. J. Lee left the U.S. Army, e.g. Monday.");
    assertSentences("He said \"Go. Now.\" and left (why? Who knows). ¦<b>One. Two.</b> ¦End");
    assertSentences("「はい。そうです。」と言った。¦本当？¦ええ。");
    assertSentences("1. An open (bracket. ¦It does not hide the rest.");
    assertEquals(List.of(), Sentences.split(List.of(), word -> " "));
  }

  @Test
  void splitsSentencesInEveryScript() {
    assertSentences("افتح الملف. ¦هل تريد؟ ¦نعم۔ ¦لا");
    assertSentences("פתח את הקובץ. ¦סגור אותו! ¦\u200fעכשיו");
    assertSentences("இது நல்லது. ¦அது பெரியது.");
    assertSentences("ეს კარგია. ¦ის დიდია.");
    assertSentences("ဒါကောင်းတယ်၊ ဟုတ်တယ်။ ¦ကြီးတယ်။");
    assertSentences("Τι κάνεις; ¦Καλά. ¦Yes; No");
    assertSentences("Բարև։ ¦ሰላም። ¦ठीक है। ¦네. ¦좋아요.");
    assertSentences(
        "Am 3. Oktober kam der 2. Zug. ¦Es waren 12. ¦Seit 1. Mai sagt er: „Nein.“ ¦Gut.");
    assertSentences("I am 30. ¦She is 40. ¦So it goes.");
  }

  @Test
  void stopsAreUnicodesSentenceTerminals() {
    for (char c = 0; c < 0xffff; c++) {
      if (UCharacter.hasBinaryProperty(c, UProperty.S_TERM) && c != '၊') {
        assertTrue(Sentences.isStop(String.valueOf(c)), Integer.toHexString(c));
      }
    }
  }

  @Test
  void countsEdits() {
    assertEquals(3, EditDistance.between(tokens("k i t t e n"), tokens("s i t t i n g")));
    assertEquals(2, EditDistance.between(tokens(""), tokens("a b")));
  }
}
