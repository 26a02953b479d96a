package org.taiyaku.pretrained.translation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator.Request;
import org.taiyaku.core.Translator.SearchOptions;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedTranslator;

/** The weights are random, so whatever holds here is the search's doing. */
class TransformerTranslatorTest {
  private static final PretrainedTranslator MARIAN = TinyModels.load(TinyModels.folder("marian"));
  private static final Tokenizer WORDS = Tokenizer.learn(List.of());

  private static List<Hypothesis> search(Request request, int beam) {
    return MARIAN
        .search(List.of(request), new SearchOptions(beam, beam, WORDS), Workers.CALLER)
        .get(0);
  }

  private static Request withVariables(String text, Constraints.Term... terms) {
    Sentence source = WORDS.tokenize(text);
    List<Integer> copied =
        IntStream.range(0, source.size())
            .filter(j -> source.word(j).matches("[%{].+"))
            .boxed()
            .toList();
    return new Request(source, new Constraints(copied, List.of(terms), List.of()));
  }

  private static long count(Hypothesis translation, String part) {
    return Pattern.compile(Pattern.quote(part))
        .matcher(translation.text().orElseThrow())
        .results()
        .count();
  }

  @Test
  void eachVariableComesOutOnceAndIsLinkedToItself() {
    Request request = withVariables("Open %s in {name}, not %s");
    for (int beam : new int[] {1, 4}) {
      for (Hypothesis found : search(request, beam)) {
        assertEquals(
            List.of(2L, 1L), List.of(count(found, "%s"), count(found, "{name}")), found.toString());
        assertEquals(3, found.links().get(found.words().indexOf("{name}")));
      }
    }
  }

  @Test
  void termsAreUsedEvenIfTheVocabularyCannotSpellThem() {
    Request request =
        withVariables(
            "the cat window",
            new Constraints.Term(1, 2, List.of(Sentence.ofTokens("猫"))),
            new Constraints.Term(2, 3, List.of(Sentence.ofTokens("das Fenster"))));
    Hypothesis found = search(request, 2).get(0);
    assertTrue(count(found, "猫") == 1 && count(found, "das Fenster") > 0, found.toString());
  }

  @Test
  void aLongSentenceIsTranslatedInPartsAndNoneIsLost() {
    Request request =
        withVariables("the cat sleeps on %d warm stoves, ".repeat(12) + "z".repeat(5000));
    Hypothesis found = search(request, 1).get(0);
    assertEquals(List.of(12L, 1L), List.of(count(found, "%d"), count(found, "z".repeat(5000))));
    assertEquals(request.source().size(), found.attention().length);
    assertEquals(found.words(), found.sentence().words());
  }

  @Test
  void codeThatIsNoVariableIsKeptToo() {
    Hypothesis found = search(Request.of(WORDS.tokenize("Open %<_Atomic%> &amp; walk")), 2).get(0);
    assertEquals(List.of(1L, 1L), List.of(count(found, "%<_Atomic%>"), count(found, "&amp;")));
  }

  @Test
  void whatHasNoWordsIsCopied() {
    assertEquals(
        "%s: 12 (%d)", search(withVariables("%s: 12 (%d)"), 4).get(0).text().orElseThrow());
    assertEquals(List.of(), search(withVariables(""), 4).get(0).words());
  }

  @Test
  void aResultDependsOnNeitherItsBatchNorTheThreads() {
    List<Request> requests =
        IntStream.range(1, 9)
            .mapToObj(n -> withVariables("Open the " + "cat ".repeat(n % 4) + n))
            .toList();
    try (var workers = new Workers(2, Progress.NONE)) {
      assertEquals(
          requests.stream().map(request -> search(request, 3)).toList().toString(),
          MARIAN.search(requests, new SearchOptions(3, 3, WORDS), workers).toString());
    }
  }

  @Test
  void forcedDecodingSharesItsProbabilityOutAmongTheWords() {
    var pair = new SentencePair(WORDS.tokenize("The cat (12)."), WORDS.tokenize("Die Katze (12)."));
    Hypothesis whole = MARIAN.scorePairs(List.of(pair), Workers.CALLER).get(0);
    Hypothesis start =
        MARIAN
            .scorePairs(
                List.of(new SentencePair(pair.source(), WORDS.tokenize("Die Katze"))),
                Workers.CALLER)
            .get(0);
    assertArrayEquals(start.wordLogProbabilities(), Arrays.copyOf(whole.wordLogProbabilities(), 2));
    assertTrue(
        whole.logProbability() < Arrays.stream(whole.wordLogProbabilities()).sum(),
        "the end marker has its share");
    assertEquals(pair.source().size(), whole.attention().length);
  }

  @Test
  void aModelOfSeveralLanguagesMustBeToldWhichToWrite() {
    List<SentencePair> pair = List.of(SentencePair.ofTokens("the cat", "die Katze"));
    for (String name : List.of("t5", "marian-zip")) {
      PretrainedTranslator model = TinyModels.load(TinyModels.folder(name));
      assertEquals(
          InputException.Kind.LANGUAGE_CHOICE,
          assertThrows(InputException.class, () -> model.scorePairs(pair, Workers.CALLER)).kind());
      assertEquals(
          InputException.Kind.WRONG_LANGUAGE,
          assertThrows(InputException.class, () -> model.into(Language.of("fi"))).kind());
      assertNotEquals(
          model.into(Language.of("de_AT")).scorePairs(pair, Workers.CALLER).toString(),
          model
              .into(Language.of(name.equals("t5") ? "fr" : "zh-CN"))
              .scorePairs(pair, Workers.CALLER)
              .toString());
    }
    assertThrows(InputException.class, () -> MARIAN.into(Language.of("fr")));
  }

  @ParameterizedTest
  @CsvSource({
    "fr,fr",
    "deu,de",
    "models/opus-mt-tc-big-fr,fr",
    "ZH,zh",
    "roa,''",
    "ROMANCE,''",
    "de_nl,''",
    "en+el,''",
    "mul,''"
  })
  void aFamilyOrAListIsNotTakenForOneLanguage(String written, String tag) {
    assertEquals(tag, ModelLanguages.stated(written).tag());
  }
}
