package org.taiyaku.core.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanguageEvidenceTest {
  @Test
  void namesTheLanguageOfASentenceOrSaysThatItCannot() {
    for (String sample :
        List.of(
            "en:Where is the station?",
            "nl:Het bestand is niet gevonden",
            "pt:Não foi possível abrir o arquivo",
            "fi:Tämä ei ole tiedosto",
            "fa:این پرونده را باز کنید",
            "el:Καλημέρα",
            "ja:駅はどこ",
            "zh:车站在哪里",
            ":Berlin",
            ":42")) {
      String[] parts = sample.split(":", -1);
      assertEquals(parts[0], LanguageEvidence.of(parts[1]).language().tag(), sample);
    }
  }

  @Test
  void choosesAmongGivenLanguages() {
    List<Language> loaded = Stream.of("en", "de-AT", "ja", "zh", "uk").map(Language::of).toList();
    for (String sample :
        List.of("de-AT:Der Hund", "uk:собака", "zh:小狗", "ja:いぬ", ":Hund", ":σκύλος")) {
      String[] parts = sample.split(":", -1);
      assertEquals(parts[0], LanguageEvidence.of(parts[1]).languageAmong(loaded).tag(), sample);
    }
  }
}
