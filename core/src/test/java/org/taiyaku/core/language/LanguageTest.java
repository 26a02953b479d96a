package org.taiyaku.core.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.PluralRules;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LanguageTest {
  private static void assertTag(String tag, String... spellings) {
    for (String written : spellings) {
      assertEquals(tag, Language.of(written).tag(), written);
    }
  }

  @Test
  void readsTagsAsFilesWriteThem() {
    assertTag("pt-BR", "pt_BR", "PT-br", " pt_BR.UTF-8", "values-pt-rBR", "pt-BR.lproj");
    assertTag("pt-BR", "Portuguese (Brazil)", "Brazilian Portuguese", "Portuguese (pt-BR)");
    assertTag("sr-Latn", "sr@latin", "sr_Latn", "values-b+sr+Latn", "Serbian (Latin)");
    assertTag("de", "de", "deu", "ger", "German", "Deutsch", "values-de", "values-de-land");
    assertTag("de-DE", "German (Germany)", "de_DE@euro", "German - Germany", "de-DE-1996");
    assertTag("zh-Hans", "zh-Hans", "Simplified Chinese", "Chinese (Simplified)");
    assertTag("zh-Hant-TW", "zh_Hant_TW", "Chinese (Traditional, Taiwan)");
    assertTag("en-US", "English (US)", "English (United States)");
    assertTag("en-GB", "English (UK)", "en-GB");
    assertTag("he", "iw", "values-iw", "Hebrew");
    assertTag("ja", "日本語", "jpn");
    assertTag("es-419", "es_419", "Spanish (Latin America)");
    assertTag("fil", "fil", "Filipino");
    assertTag("", "", "values", "values-night", "Base.lproj", "key", "id_text", "*all*", "und");
    assertTag("", "English breakfast", "source", "zz", "French, of course");
  }

  @Test
  void regionsAgreeButLanguagesAndScriptsConflict() {
    for (String same : List.of("pt_BR pt_PT", "no nb", "zh zh_TW", "zh_CN zh-Hans", "iw he")) {
      String[] tags = same.split(" ", -1);
      assertTrue(Language.of(tags[0]).isSameAs(Language.of(tags[1])), same);
    }
    for (String other : List.of("de fr", "zh_CN zh_TW", "sr@latin sr-Cyrl", "nb nn")) {
      String[] tags = other.split(" ", -1);
      assertTrue(Language.of(tags[0]).conflictsWith(Language.of(tags[1])), other);
    }
    assertFalse(Language.UNKNOWN.conflictsWith(Language.of("de")));
    assertFalse(Language.UNKNOWN.isSameAs(Language.UNKNOWN));
    assertEquals("Portuguese (Brazil)", Language.of("pt_BR").name());
  }

  @Test
  void casesAsIcuDoes() {
    for (String sample :
        List.of("tr içeriği ışık", "el χρήστης μάιος ή άυλος προϊόν", "de straße", "nl ijs")) {
      Language language = Language.of(sample.substring(0, 2));
      var locale = new ULocale(language.code());
      for (String word : sample.substring(3).split(" ", -1)) {
        String upper = language.upper(word);
        assertEquals(nfc(UCharacter.toUpperCase(locale, word)), upper);
        assertEquals(UCharacter.toLowerCase(locale, upper), language.lower(upper));
        assertEquals(UCharacter.toTitleCase(locale, word, null), language.capitalise(word));
      }
    }
  }

  private static String nfc(String text) {
    return com.ibm.icu.text.Normalizer2.getNFCInstance().normalize(text);
  }

  @Test
  void pluralCategoriesAreThoseOfCldr() {
    long[] counts =
        LongStream.concat(LongStream.range(0, 230), LongStream.of(1000, 1001, 1_000_000)).toArray();
    var different = new ArrayList<String>();
    for (ULocale locale : PluralRules.getAvailableULocales()) {
      Language language = Language.of(locale.toString());
      PluralRules rules = PluralRules.forLocale(locale);
      if (language.isKnown()
          && !(rules.getKeywords().equals(Set.copyOf(language.pluralCategories()))
              && LongStream.of(counts)
                  .allMatch(n -> rules.select((double) n).equals(language.pluralCategory(n))))) {
        different.add(language.tag());
      }
    }
    // Cornish, Tachelhit and Tamazight have rules of their own, and get those of English.
    different.removeAll(List.of("kw", "sgs", "shi", "tzm"));
    assertEquals(List.of(), different);
  }
}
