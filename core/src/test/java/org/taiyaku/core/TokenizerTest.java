package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class TokenizerTest {
  private static final Tokenizer PLAIN = Tokenizer.learn(List.of());
  private static final Sentence NO_SOURCE = Sentence.ofTokens("");
  private static final Tokenizer JAPANESE = Tokenizer.learn(japanese());

  private static List<String> japanese() {
    var texts = new ArrayList<String>();
    for (String who : List.of("私は", "彼は", "先生が", "友達と")) {
      for (String when : List.of("", "毎日", "今日")) {
        for (String what : List.of("寿司を食べます", "学校に行きます", "英語を話します", "パンを食べた")) {
          texts.add(who + when + what + "。");
        }
      }
    }
    texts.addAll(List.of("毎日、今日も。", "今日は晴れ。", "毎日の散歩。"));
    return texts;
  }

  /** The expected words are separated by ¦ within a run of text, and by a space between runs. */
  private static void assertWords(Tokenizer tokenizer, String marked) {
    assertEquals(
        List.of(marked.split("[¦ ]", -1)), tokenizer.tokenize(marked.replace("¦", "")).words());
  }

  private static String rewritten(Tokenizer tokenizer, String text) {
    return tokenizer.join(tokenizer.tokenize(text).words(), NO_SOURCE);
  }

  @Test
  void splitsPunctuationButKeepsWhatIsCopied() {
    assertWords(PLAIN, "Pay 1,000 or 3.14¦, (¦now¦)¦!");
    assertWords(PLAIN, "use -std=c++17¦, --no-color¦, C++¦, std::map¦, UTF-8 and main.c¦.");
    assertWords(PLAIN, "See https://example.org/a%20b?c=1¦. Ask me@example.org¦.");
    assertWords(PLAIN, "l'¦option¦, qu’¦il¦, aujourd'hui¦, can¦'t¦, can 't¦, don¦%'t¦, '¦l¦'");
    assertWords(PLAIN, "100¦% sure¦, 50 %¦, 20¦%¦off¦, a < b and c > d");
    assertWords(PLAIN, "NULL <s> <unk> |||");
    assertWords(PLAIN, "from -128 to +1.5 (¦−3¦)¦, pages 3¦-¦5¦, n¦+¦1¦, a - 2");
  }

  @Test
  void keepsPlaceholdersWhole() {
    assertWords(PLAIN, "%s¦%1$d¦: %.*s %qD %q+#D %wu %lld %% %(name)s¦, %> %<");
    assertWords(PLAIN, "{0}¦{name}¦${x} %{user} {{a}} <b>¦x¦</b>¦<br/>¦&amp;¦&#160;");
    assertEquals(
        List.of("<a href=\"x y\">", "go", "</a>", "%<#include %s%>", "."),
        PLAIN.tokenize("<a href=\"x y\">go</a> %<#include %s%>.").words());
  }

  @Test
  void keepsEmojiAndMarksWhole() {
    assertWords(PLAIN, "👩🏽‍🔬¦🇯🇵¦🇫🇷¦1️⃣ हिन्दी");
  }

  @Test
  void findsJapaneseWordsSeenOrNot() {
    assertWords(JAPANESE, "私¦は¦毎日¦寿司¦を¦食べ¦ます¦。");
    assertWords(JAPANESE, "彼¦は¦図書館¦で¦テニス¦を¦習い¦ます¦。");
    assertWords(JAPANESE, "先生¦が¦３¦冊¦、¦Java¦の¦辞書¦を¦買っ¦た¦。");
  }

  @Test
  void learnsChineseWords() {
    var texts = new ArrayList<String>();
    for (String who : List.of("我们", "老师", "学生", "朋友")) {
      for (String verb : List.of("喜欢", "参观", "寻找", "离开")) {
        for (String what : List.of("图书馆", "北京", "公园", "医院")) {
          texts.add(who + verb + what + "。");
        }
      }
    }
    texts.remove("老师参观图书馆。");
    assertWords(Tokenizer.learn(texts), "老师¦参观¦图书馆¦。");
  }

  @Test
  void joinsAsTheCorpusWrites() {
    var french = Tokenizer.learn(List.of("Il dit «\u00a0oui\u00a0»\u202f!", "Où est l'eau\u00a0?"));
    assertEquals("Elle lit «\u00a0non\u00a0»\u202f!", rewritten(french, "Elle lit «non»!"));
    var spaced = Tokenizer.learn(List.of("i can 't go .", "he can 't swim ."));
    assertEquals("she won 't run .", rewritten(spaced, "she won't run."));
    assertEquals("私は本を読む。", JAPANESE.join(List.of("私", "は", "本", "を", "読む", "。"), NO_SOURCE));
    for (String text :
        List.of("He said \"no\" (twice), \"<b>l'eau</b>\".", "The boys' well-kept dog")) {
      assertEquals(text, rewritten(PLAIN, text));
    }
  }

  @Test
  void copiedRunsKeepTheirSpacingUnlessTheCorpusKnowsBetter() {
    Sentence source = PLAIN.tokenize("  %s%d: a=b\n");
    assertEquals(source.text(), PLAIN.join(source.words(), source));
    var french = Tokenizer.learn(Collections.nCopies(20, "erreur %d\u00a0: voir"));
    assertEquals("  %s%d\u00a0: a=b\n", french.join(source.words(), source));
  }

  @Test
  void numbersKeepTheirSignsAndSpacesWhateverTheCorpusDoes() {
    var tight = Tokenizer.learn(Collections.nCopies(300, "de-la %x a.b 1 - 2 / 3 ° x 7 . 8"));
    for (String text :
        List.of(
            "from -2 to +7",
            "use 50% of it",
            "pages 3-5 or 1/2",
            "at 20 °C or .5 ±3 more",
            "1\u202f000 or $5")) {
      Sentence source = tight.tokenize(text);
      var words = source.words().stream().map(word -> word.matches("[a-z]+") ? "z" : word).toList();
      assertEquals(text.replaceAll("[a-z]+", "z"), tight.join(words, source));
    }
  }

  @Test
  void aTagThatTouchesItsTextTouchesTheTranslation() {
    var loose = Tokenizer.learn(Collections.nCopies(20, "dit <b> oui </b> ici"));
    List<String> words = List.of("dit", "<b>", "oui", "</b>", "ici");
    assertEquals("dit <b>oui</b> ici", loose.join(words, PLAIN.tokenize("says <b>yes</b> here")));
    assertEquals(
        "dit <b> oui </b> ici", loose.join(words, PLAIN.tokenize("says <b> yes </b> here")));
  }

  @Test
  void savesAndLoads() {
    var file = ModelFile.EMPTY.with("ja", JAPANESE::write).with("tokens", Tokenizer.SPACES::write);
    Tokenizer loaded = file.parse("ja", Tokenizer::read);
    for (String text : japanese()) {
      assertEquals(JAPANESE.tokenize(text), loaded.tokenize(text));
      assertEquals(text, rewritten(loaded, text));
    }
    assertSame(Tokenizer.SPACES, file.parse("tokens", Tokenizer::read));
    var damaged = ModelFile.EMPTY.with("ja", out -> out.writeInt(7));
    assertThrows(InputException.class, () -> damaged.parse("ja", Tokenizer::read));
  }

  @Test
  void copesWithHugeLines() {
    for (String unit :
        List.of("%<", "<a b=\"", "a.", "{", "食べ", "の", "ー", "\u0301\u0316", "-a", "1,")) {
      String line = unit.repeat(100_000 / unit.length());
      Sentence sentence = JAPANESE.tokenize(line);
      assertEquals(line.length(), sentence.end(sentence.size() - 1));
    }
  }

  @Provide
  Arbitrary<String> texts() {
    String pieces =
        "a¦é¦s¦l¦1¦ ¦\u00a0¦\u3000¦\n¦%¦<¦>¦'¦\"¦.¦-¦{¦}¦が¦を¦っ¦食¦𠮷¦パ¦ー¦한¦ก¦ำ¦\u0301¦\u200d¦😀¦≠¦http://¦@";
    return Arbitraries.of(pieces.split("¦", -1)).list().ofMaxSize(30).map(l -> String.join("", l));
  }

  @Property(seed = "1", tries = 1000)
  void losesNothingAndIgnoresNormalisation(@ForAll("texts") String text) {
    Sentence sentence = JAPANESE.tokenize(text);
    for (int i = 0; i <= sentence.size(); i++) {
      assertTrue(sentence.gapBefore(i).chars().allMatch(Sentence::isSpace));
    }
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFD);
    assertEquals(sentence.words(), JAPANESE.tokenize(decomposed).words());
    String joined = Tokenizer.learn(List.of(text, text)).join(sentence.words(), sentence);
    assertEquals(
        String.join("", sentence.words()).replaceAll("[\\h\\v]", ""),
        joined.replaceAll("[\\h\\v]", ""));
  }

  @Test
  void aVariableJoinsAWordOnlyWhereTheSourcesDoes() {
    var coded = Tokenizer.learn(Collections.nCopies(9, "type a%c et %dx, %s을 열기"));
    List<String> words = List.of("a", "{n}", "et", "%d", "x", "%s", "을");
    assertEquals("a {n} et %d x %s을", coded.join(words, PLAIN.tokenize("has {n} or %d of %s")));
    assertEquals("%dx", coded.join(List.of("%d", "x"), PLAIN.tokenize("%dby")));
  }
}
