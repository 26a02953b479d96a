package org.taiyaku.core.formats.base;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.language.Language;

class PluralRuleTest {
  private static final String SLAVIC =
      "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";

  /** The names are those of CLDR's table of plural rules. A star marks a form of few counts. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "en; (n != 1); one* other",
        "fr; n>1; one* other",
        "ja; 0; other",
        "ru; " + SLAVIC + "; one few many",
        "hr; " + SLAVIC + "; one few other",
        "sl; n%100==1 ? 1 : n%100==2 ? 2 : n%100==3 || n%100==4 ? 3 : 0; other one two few",
        "lv; n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2; one other zero*",
        "ro; n==1 ? 0 : (n==0 || (n%100 > 0 && n%100 < 20)) ? 1 : 2; one* few other",
        "ar; n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5; zero* one* two* few many other",
        "xx; !(n - 1 - 1) * 2 + 6 / 3 / 2 - 1; other other two*",
        "xx; EXPRESSION; one* other",
        "xx; n / 0; one* other",
        "xx; ((n; one* other"
      })
  void namesEachFormByItsCounts(String language, String formula, String expected) {
    PluralRule rule = PluralRule.of("nplurals=6; plural=" + formula + ";", language);
    int forms = expected.split(" ", -1).length;
    assertEquals(
        expected,
        IntStream.range(0, forms)
            .mapToObj(index -> rule.form(index, forms))
            .map(form -> form.category() + (form.impliesCount() ? "*" : ""))
            .collect(joining(" ")));
  }

  @Test
  void eachLanguagesFormulaNumbersItsCategories() {
    for (String code : Locale.getISOLanguages()) {
      Language language = Language.of(code);
      List<String> categories = List.copyOf(PluralRule.formsOf(language).keySet());
      LongUnaryOperator formula = PluralFormula.parse(language.pluralFormula());
      for (int n = 0; n < 300; n++) {
        assertEquals(
            language.pluralCategory(n), categories.get((int) formula.applyAsLong(n)), code);
      }
    }
  }
}
