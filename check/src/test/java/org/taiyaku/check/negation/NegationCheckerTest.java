package org.taiyaku.check.negation;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.Workers.CALLER;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.language.Language;

class NegationCheckerTest {
  private static final Language ENGLISH = Language.of("en");

  /** What is found: "-not" if lost and "+nicht" if added. */
  private static String found(Language to, NegationHabits habits, String source, String target) {
    return new NegationChecker(ENGLISH, to, habits, NegationHabits.NONE)
        .check(Segment.of(source, target), SentencePair.ofTokens(source, target)).stream()
            .map(f -> f.isOmission() ? "-" + f.source().in(source) : "+" + f.target().in(target))
            .collect(joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          fr | The name must not be empty      | Le nom doit être vide                  | -not
          fr | The name must not be empty      | Le nom ne doit pas être vide           | ""
          fr | It can’t run without a key      | Il peut tourner sans clé               | -can’t
          fr | The key must not be null        | La clé doit être nulle                 | -not
          fr | Nobody knows the key            | Nul ne connaît la clé                  | ""
          fr | The key is not stored anywhere  | La clé n'est gardée nulle part         | ""
          fr | Cannot open the door            | Impossible d'ouvrir la porte           | ""
          fr | Cannot set the nonce            | Impossible de définir le jeton         | ""
          fr | It is no longer needed          | Il n'est plus utile                    | ""
          es | Unable to lock the door         | Se puede cerrar la puerta              | -Unable
          de | Write NOT NULL here             | Hier NOT NULL schreiben                | ""
          de | It is red, isn't it?            | Es ist rot, oder?                      | ""
          ja | Do it                           | 走る な 。                              | +る な
          fr | Invalid name                    | Le nom n'est pas valide                | ""
          fr | Not only red but also blue      | Rouge et bleu                          | ""
          fr | Use --no-color here             | Utilisez --no-color ici                | ""
          de | The door is locked              | Die Tür ist nicht verschlossen         | +nicht
          de | No printer is ready             | Kein Drucker ist bereit                | ""
          pt | There is no ink in the printer  | Há tinta no cartucho                   | -no
          ru | The key was not found           | Ключ найден                            | -not
          fi | Do not close the lid            | Älä sulje kantta                       | ""
          ar | The lid is not closed           | الغطاء مغلق                            | -not
          zh | The lid is closed               | 盖子没有关上                             | +没
          ja | I do not eat fish               | 魚 は 食べ ま せ ん                      | ""
          ja | I eat fish                      | 魚 は 食べ ま せ ん                      | +ま せ ん
          ta | I do not eat fish               | நான் மீன் சாப்பிடுவதில்லை                  | ""
          """)
  void theListsAloneTell(String language, String source, String target, String expected) {
    assertEquals(expected, found(Language.of(language), NegationHabits.NONE, source, target));
  }

  @Test
  void everyListCompilesAndFindsNothingInAName() {
    int listed = 0;
    for (String code : Locale.getISOLanguages()) {
      Negators negators = Negators.of(Language.of(code));
      listed += negators.isListed() ? 1 : 0;
      assertTrue(negators.sure("Kyoto").isEmpty() && negators.possible("Kyoto").isEmpty(), code);
    }
    assertTrue(listed >= 35, listed + " languages");
  }

  @Test
  void aCorpusTeachesTheNegatorOfAnUnlistedLanguage() {
    var corpus = new ArrayList<SentencePair>();
    for (int n = 0; n < 200; n++) {
      corpus.add(SentencePair.ofTokens("tap " + n + " is not dry", "rob " + n + " zu sek"));
      corpus.add(SentencePair.ofTokens("tap " + n + " is dry", "rob " + n + " sek"));
      corpus.add(SentencePair.ofTokens("tap " + n + " is wet", "rob " + n + " mol"));
    }
    var habits = NegationHabits.learn(corpus, ENGLISH, Language.UNKNOWN, CALLER);
    Language unlisted = Language.of("ta");
    assertEquals("", found(unlisted, habits, "it is not wet", "zu mol"));
    assertEquals("-not", found(unlisted, habits, "it is not wet", "mol"));
  }

  @Test
  void lostNegationsDoNotExcuseEachOther() {
    var corpus = new ArrayList<SentencePair>();
    for (String thing : List.of("Tank", "Hahn", "Ofen", "Motor", "Filter", "Schalter")) {
      corpus.add(SentencePair.ofTokens(thing + " is not on", "Der " + thing + " ist an"));
      corpus.add(SentencePair.ofTokens(thing + " is warm", "Der " + thing + " ist warm"));
    }
    Language german = Language.of("de");
    var habits = NegationHabits.learn(corpus, ENGLISH, german, CALLER);
    assertEquals("-not", found(german, habits, "Tank is not on", "Der Tank ist an"));
  }

  @Test
  void aCorpusTeachesWhatElseCallsForAPossibleNegator() {
    var corpus = new ArrayList<SentencePair>();
    for (int n = 0; n < 30; n++) {
      corpus.add(SentencePair.ofTokens("drop tap " + n, "descartar grifo " + n));
      corpus.add(SentencePair.ofTokens("tap " + n + " failed", "grifo " + n + " no funcionó"));
      corpus.add(SentencePair.ofTokens("cannot see tap " + n, "imposible ver grifo " + n));
      corpus.add(SentencePair.ofTokens("wash tap " + n, "lavar grifo " + n));
    }
    Language spanish = Language.of("es");
    var learned = NegationHabits.learn(corpus, ENGLISH, spanish, CALLER);
    var habits =
        learned.with(ModelFile.Section.of(learned.possible()::write).parse(PossibleNegators::read));
    for (var row :
        List.of(
            List.of("do not drop it", "descartar eso", "", "-not"),
            List.of("cannot get out", "imposible salir", "-cannot", ""),
            List.of("the pump failed", "la bomba funcionó", "", "-failed"),
            List.of("the pump failed", "error de la bomba", "", ""))) {
      assertEquals(row.get(2), found(spanish, NegationHabits.NONE, row.get(0), row.get(1)));
      assertEquals(row.get(3), found(spanish, habits, row.get(0), row.get(1)));
    }
  }

  @Test
  void aWordThatAnswersNegationsIsNotSpentOnItsUsualCompany() {
    var corpus = new ArrayList<SentencePair>();
    for (int n = 0; n < 30; n++) {
      corpus.add(SentencePair.ofTokens("clé " + n + " non valide", "invalid key " + n));
      corpus.add(SentencePair.ofTokens("laver la clé " + n, "wash key " + n));
      corpus.add(SentencePair.ofTokens("voir la clé " + n, "see key " + n));
    }
    corpus.add(SentencePair.ofTokens("nom pas valide", "invalid name"));
    corpus.add(SentencePair.ofTokens("type pas valide", "invalid type"));
    Language french = Language.of("fr");
    var habits = NegationHabits.learn(corpus, french, ENGLISH, CALLER);
    var pair = SentencePair.ofTokens("lien pas valide", "invalid link");
    assertEquals(0, habits.unanswered());
    assertTrue(habits.possible().hasSpare(pair, Negators.of(french), Negators.of(ENGLISH)));
  }
}
