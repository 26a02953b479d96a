package org.taiyaku.core.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluralRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(n != 1); [0]",
        "n>1; [0]",
        "0; []",
        "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2; []",
        "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5; [0, 1, 2]",
        "!(n - 1 - 1) * 2 + 6 / 3 / 2; [3]",
        "EXPRESSION; [0]",
        "n / 0; [0]",
        "((n; [0]"
      })
  void findsTheFormsOfOneOrTwoCounts(String rule, String forms) {
    assertEquals(
        forms,
        new TreeSet<>(PluralRule.formsOfFewCounts("nplurals=6; plural=" + rule + ";")).toString());
  }
}
